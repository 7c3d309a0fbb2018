import type { ComponentChildren } from "preact";
import type { Details } from "../protocol.ts";
import type { Picture } from "./collection.ts";
import { WebLink } from "./parts.tsx";
import { fileSize } from "./wording.ts";

export function DetailsPanel({ picture, details }: { picture: Picture; details: Details | null | undefined }) {
  const { id, width, height, type, bytes } = picture;
  const words = [...new Set([details?.alt, details?.title, details?.caption].filter(Boolean))];
  return (
    <aside class="details" aria-label="Details">
      <h2 dir="auto">{words[0] ?? details?.path.split("/").at(-1)}</h2>
      {words.slice(1).map((text) => (
        <p dir="auto">{text}</p>
      ))}
      <p class="facts">
        <span>
          {width} × {height}
        </span>{" "}
        <span>{type.toUpperCase()}</span> <span>{fileSize(bytes)}</span>
      </p>
      {details && (
        <dl>
          <Entry name="Found on">{details.page && <WebLink url={details.page} text={details.pageTitle} />}</Entry>
          <Entry name="Source">
            <WebLink url={details.url} />
          </Entry>
          <Entry name="Saved as">
            <a href={`/file/${id}`} target="_blank">
              <bdi>{details.path}</bdi>
            </a>
          </Entry>
          <Entry name="Checked">
            {details.verified === "decoded" ? "Decoded to its end" : "By its header and length"}
          </Entry>
          <Entry name="Credit">{details.credit}</Entry>
          <Entry name="Licence">{details.licence && <WebLink url={details.licence} />}</Entry>
          <Entry name="Date">{details.date}</Entry>
          {details.lesser.length > 0 && <dt>Versions that lost to it</dt>}
          {details.lesser.map((version) => (
            <dd class="version">
              <b>
                {version.type ? `${version.width} × ${version.height} ${version.type.toUpperCase()}` : "Not measured"}
              </b>
              <WebLink url={version.url} />
            </dd>
          ))}
        </dl>
      )}
    </aside>
  );
}

function Entry({ name, children }: { name: string; children: ComponentChildren }) {
  return children ? (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  ) : null;
}
