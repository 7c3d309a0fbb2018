import { useState } from "preact/hooks";
import { REASONS } from "../../reasons.ts";
import type { MissKind } from "../protocol.ts";
import { useAnswer } from "./api.ts";
import { WebLink } from "./parts.tsx";
import { capitalized, count } from "./wording.ts";

const HEADINGS = { failed: "Failed", skipped: "Skipped", left: "Links not followed" };
const HELPING = 50;

type Counted = MissKind & { count: number };

export function Misses({ misses }: { misses: readonly Counted[] }) {
  return (
    <>
      {Object.entries(HEADINGS).map(([state, heading]) => {
        const kinds = misses.filter((miss) => miss.state === state);
        return kinds.length === 0 ? null : (
          <section key={state} class={`misses ${state}`} aria-label={heading}>
            <h2>{heading}</h2>
            <div class="card">
              {kinds.map((miss) => (
                <ByReason key={miss.kind + miss.reason} {...miss} />
              ))}
            </div>
          </section>
        );
      })}
    </>
  );
}

function ByReason({ count: total, ...kind }: Counted) {
  const [limit, setLimit] = useState(0);
  const { value: items = [], problem } = useAnswer("misses", limit > 0 ? { ...kind, limit } : undefined, {
    refresh: total,
  });
  const { means, flag }: { means: string; flag?: string } = REASONS[kind.reason] ?? { means: kind.reason };
  return (
    <details onToggle={(event) => setLimit(event.currentTarget.open ? HELPING : 0)}>
      <summary>
        <b>{count(total, kind.state === "left" ? "link" : kind.kind)}</b> <span>{capitalized(means)}</span>{" "}
        {flag && <code>{flag}</code>}
      </summary>
      {problem && <p role="alert">{problem}</p>}
      <ul>
        {items.map(({ id, url, detail, page }) => (
          <li key={id}>
            <WebLink url={url} />
            <small>
              {detail && <bdi>{detail} · </bdi>}
              {page ? (
                <>
                  on <WebLink url={page} />
                </>
              ) : (
                "a target"
              )}
            </small>
          </li>
        ))}
      </ul>
      {items.length < total && (
        <button class="text-button" onClick={() => setLimit(limit * 2)}>
          Show more
        </button>
      )}
    </details>
  );
}
