import { hash } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Services } from "../browser/types.ts";
import { fetchDocument } from "../pages/fetch-document.ts";
import type { Loaded, PageRequest } from "../pages/types.ts";
import type { Emit } from "./run.ts";

/** Saves a page that was served and yet gave nothing, or not all, so that the user can see why. */
export async function keepIfUnreadable(services: Services, request: PageRequest, loaded: Loaded, emit: Emit) {
  const content = await contentOf(services, request, loaded);
  if (content === undefined) return;
  const name = `unreadable-${hash("sha256", content).slice(0, 12)}.html`;
  await writeFile(join(services.settings.dir, name), content, { flag: "wx" }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EEXIST") throw error;
  });
  emit({ event: "note", level: "info", message: `${request.url} could not be read, and is kept as ${name}` });
}

async function contentOf(services: Services, request: PageRequest, loaded: Loaded) {
  if (loaded.kind === "page") {
    const { findings, cutShort, content } = loaded;
    return cutShort !== undefined || findings.links.length + findings.pictures.length === 0 ? content : undefined;
  }
  if (loaded.kind !== "refused" || loaded.refusal.reason !== "render-failed") return undefined;
  const fetched = await fetchDocument(services, request);
  return fetched.kind === "document" ? fetched.body : undefined;
}
