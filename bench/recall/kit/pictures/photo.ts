import { shortHash } from "../cache.ts";
import type { Routes } from "../routes.ts";
import { describe, type Format, originalFile, type Rendition, renditionFile } from "./pool.ts";

function formatOf(url: string): Format {
  return (/\.(png|webp|avif)(?:$|\?)/.exec(url)?.[1] as Format | undefined) ?? "jpeg";
}

/**
 * One picture of a site. Each method publishes a version and returns its URL. Without a URL of
 * your own the version gets an opaque one, from which no other version can be guessed.
 */
export class Photo {
  /** An opaque key, for APIs and detail pages. */
  readonly id: string;
  readonly title: string;
  readonly slug: string;
  readonly width: number;
  readonly height: number;
  readonly #number: number;
  readonly #routes: Routes;

  constructor(number: number, siteName: string, routes: Routes) {
    const { width, height, subject } = describe(number);
    this.id = shortHash(siteName, number).slice(0, 8);
    this.title = `${subject} ${number + 1}`;
    this.slug = this.title.toLowerCase().replace(" ", "-");
    this.width = width;
    this.height = height;
    this.#number = number;
    this.#routes = routes;
  }

  /** The right answer. If it is published in several formats, any one of them is right. */
  full(url = this.#opaqueUrl("full")): string {
    const format = formatOf(url);
    const file = format === "jpeg" ? this.file() : renditionFile(this.#number, { width: this.width, format });
    return this.#routes.addImage(url, file, { kind: "answer", picture: this.id });
  }

  scaled(width: number, url = this.#opaqueUrl(width)): string {
    if (width >= this.width) throw new Error(`${this.title} is only ${this.width} pixels wide. Use full().`);
    return this.#publish(url, { width, format: formatOf(url) });
  }

  cropped(width: number, height: number, url = this.#opaqueUrl(width, height)): string {
    return this.#publish(url, { width, height, format: formatOf(url) });
  }

  /** The original on disk, as input for a gallery generator. Publishes nothing. */
  file(): Promise<string> {
    return originalFile(this.#number);
  }

  #publish(url: string, rendition: Rendition): string {
    return this.#routes.addImage(url, renditionFile(this.#number, rendition), { kind: "rendition", picture: this.id });
  }

  #opaqueUrl(...version: unknown[]): string {
    return `/media/${shortHash(this.id, version)}.jpg`;
  }
}
