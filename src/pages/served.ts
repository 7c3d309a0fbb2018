import { decodeBuffer, getEncoding } from "encoding-sniffer";
import type { Held } from "../browser/answers.ts";
import { Extractor } from "../extract/extractor.ts";
import { isFeed, readFeed } from "../extract/feeds.ts";
import { parseHtml } from "../extract/html.ts";
import type { ElementRecord } from "../extract/types.ts";
import { headerOf } from "../net/body.ts";

/** A document as the server sent it, before any script has run. */
export class Served {
  readonly url: string;
  readonly response: Held;
  readonly encoding: string;
  readonly text: string;
  readonly isHtml: boolean;
  readonly elements: readonly ElementRecord[];
  readonly sitemaps: readonly string[];
  readonly #embedded: readonly string[];

  constructor(url: string, response: Held) {
    const type = headerOf(response, "content-type") ?? "";
    const options = { transportLayerEncodingLabel: /charset="?([\w-]+)/i.exec(type)?.[1], defaultEncoding: "utf-8" };
    this.url = url;
    this.encoding = getEncoding(response.body, options);
    this.text = decodeBuffer(response.body, options);
    const feed = isFeed(this.text) ? readFeed(this.text, url) : undefined;
    const isData = !feed && type.includes("json");
    this.isHtml = !feed && !isData;
    this.elements = feed?.elements ?? (isData ? [] : parseHtml(this.text));
    this.sitemaps = feed?.sitemaps ?? [];
    this.#embedded = feed?.markup ?? (isData ? [this.text] : []);
    // The browser must read it as we did. Its cookies are in the jar already.
    const contentType = `${type.includes("xhtml") ? "application/xhtml+xml" : "text/html"}; charset=${this.encoding}`;
    this.response = {
      ...response,
      status: 200,
      headers: { ...response.headers, "content-type": contentType, "set-cookie": [] },
    };
  }

  /** A fresh extractor for this page, with nothing read yet. */
  extractor(): Extractor {
    return new Extractor(
      this.url,
      this.encoding,
      this.elements.find(({ tag, attrs }) => tag === "base" && attrs.href)?.attrs.href,
    );
  }

  readInto(extractor: Extractor): Extractor {
    extractor.reader().read(this.elements);
    for (const text of this.#embedded) extractor.readResponse(text);
    return extractor;
  }
}
