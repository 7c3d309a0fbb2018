import { createReadStream } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { availableParallelism } from "node:os";
import { posix } from "node:path";
import { pipeline } from "node:stream/promises";
import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { get } from "../collection/catalog.ts";
import type { Collection } from "../collection/open.ts";
import { type Preview, preview, THUMBNAIL } from "../images/preview.ts";
import { IMAGE_TYPES, type ImageType, type Size, type Source } from "../images/types.ts";
import { refuse } from "./responses.ts";

export type Rendition = "thumbnail" | "large" | "file";
type File = { path: string; type: ImageType; sha256: string };

const CACHE_BYTES = 64 * 2 ** 20;
const SIZES: Record<Exclude<Rendition, "file">, Size> = { thumbnail: THUMBNAIL, large: { width: 4096, height: 4096 } };
const MEDIA_TYPES: Partial<Record<ImageType, string>> = { svg: "image/svg+xml", ico: "image/x-icon" };

/** Sends saved files and small copies of them. It knows files only by their ids, so no request can name a path. */
export class PictureSender {
  readonly #collection: Collection;
  readonly #previews = new LRUCache<string, Preview>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ data }) => data.length,
  });
  readonly #turns = new PQueue({ concurrency: availableParallelism() });

  constructor(collection: Collection) {
    this.#collection = collection;
  }

  async send(rendition: Rendition, id: number, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { catalog, shelf } = this.#collection;
    const file = await catalog.look(() => get<File>("select path, type, sha256 from files where id = :id", { id }));
    const source = file && (await shelf.find(file.path))?.source;
    if (!file || !source) return refuse(response, 404, "That file is no longer in the collection's folder.");

    // With this, an SVG that is opened by itself runs no script and loads nothing.
    response.setHeader(
      "content-security-policy",
      "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'",
    );
    const etag = `"${rendition}-${file.sha256}"`;
    response.setHeader("etag", etag);
    if (request.headers["if-none-match"] === etag) return void response.writeHead(304).end();

    const small =
      rendition === "file" ? undefined : await this.#preview(etag, source, file, SIZES[rendition], response);
    if (small) return void response.writeHead(200, { "content-type": `image/${small.type}` }).end(small.data);
    // Browsers show some of the types that sharp cannot decode.
    if (!response.destroyed) await sendFile(source, file, response);
  }

  #preview(
    key: string,
    source: Source,
    { type }: File,
    size: Size,
    response: ServerResponse,
  ): Promise<Preview | undefined> {
    const cached = this.#previews.get(key);
    if (cached) return Promise.resolve(cached);
    return this.#turns.add(async () => {
      // The reader has scrolled past it.
      if (response.destroyed) return undefined;
      const made = await preview(source, type, size).catch(() => undefined);
      this.#previews.set(key, made);
      return made;
    });
  }
}

async function sendFile(source: Source, { type, path: name }: File, response: ServerResponse): Promise<void> {
  const fileName = encodeURIComponent(posix.basename(name)).replaceAll("'", "%27");
  response.writeHead(200, {
    "content-type": IMAGE_TYPES.includes(type) ? (MEDIA_TYPES[type] ?? `image/${type}`) : "application/octet-stream",
    "content-disposition": `inline; filename*=UTF-8''${fileName}`,
  });
  await pipeline(typeof source === "string" ? createReadStream(source) : [source], response);
}
