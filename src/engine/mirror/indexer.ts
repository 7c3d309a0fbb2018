import { stateFor } from "../../collection/entries.ts";
import type { Entry, EntryResult } from "../../collection/entry-types.ts";
import { isChecksumFile } from "../../extract/listings/checksums.ts";
import { readListing } from "../../extract/listings/listing.ts";
import { containsItself, fingerprintOf } from "../../extract/listings/loops.ts";
import type { Listing } from "../../extract/listings/types.ts";
import { headerOf, headersOf } from "../../net/body.ts";
import { failedBy } from "../../net/files/failed.ts";
import { refusalsIn } from "../../net/robots-tags.ts";
import { sleep } from "../../net/waiting.ts";
import type { Refusal } from "../../reasons.ts";
import { settingsFor } from "../../settings/for-host.ts";
import { namesDirectory, provesDirectory, staysBelow } from "../../strategies/mirror.ts";
import { learnChecksums } from "./checksum-lists.ts";
import type { MirrorContext } from "./context.ts";
import { type Document, fetchDocument } from "./documents.ts";
import { ignoringDiskFaults } from "./folders.ts";
import { resultOfFailure } from "./outcomes.ts";
import type { ListingRenderer } from "./rendering.ts";

const MAY_BE_CHECKSUMS = /md5|sha|checksum/i;

/** Turns a directory into the entries that it lists. */
export class Indexer implements AsyncDisposable {
  readonly #context: MirrorContext;
  /** When each host with a Crawl-delay may be asked for its next listing. */
  readonly #nextAt = new Map<string, number>();
  #renderer: Promise<ListingRenderer> | undefined;

  constructor(context: MirrorContext) {
    this.#context = context;
  }

  async read(entry: Entry): Promise<EntryResult> {
    const { strategy, entries, paths, traps, tallies, emit, seed } = this.#context;
    if (await this.#isFileAfterAll(entry)) return { state: "todo", kind: "file" };
    const leftOut = strategy.judge(entry);
    if (leftOut) return { state: stateFor(leftOut), refusal: leftOut };
    const read = await this.#fetch(entry);
    if ("reason" in read) return resultOfFailure(entry, read);
    const { page, listing } = read;
    const canLoop = listing.format !== "s3" && listing.entries.some(({ kind }) => kind === "directory");
    if (canLoop && containsItself(page, listing, await entries.ancestorsOf(entry))) {
      return resultOfFailure(entry, { reason: "contains-itself", detail: "it lists the same as a directory above it" });
    }
    ignoringDiskFaults(() => void paths.folderOf(page));
    await this.#learnChecksums(listing, entry.seed);

    const files = listing.entries.filter(({ kind }) => kind === "file").length;
    tallies.count(entry.seed, "pages");
    emit({
      event: "listed",
      url: page.href,
      seed: seed(entry.seed).url,
      directories: listing.entries.length - files,
      files,
    });
    const fingerprint = canLoop ? fingerprintOf(page, listing) : undefined;
    return { state: "ok", fingerprint, entries: traps.judge(entry.origin, strategy.plan(listing, entry.depth)) };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await (await this.#renderer)?.close();
  }

  /** A target such as /download or /data may be either, and only a directory needs leave of robots.txt. */
  async #isFileAfterAll({ url, seed, isTarget, held }: Entry): Promise<boolean> {
    const { net, signal, accessOf, provedDirectories } = this.#context;
    if (!isTarget || namesDirectory(url) || provedDirectories.has(url)) return false;
    if (held) return true;
    const request = {
      url,
      signal,
      access: await accessOf(seed),
      kind: "file",
      method: "HEAD",
      robots: false,
      retries: 0,
    } as const;
    // Where this fails, the download tries harder, and hands a directory back.
    const isDirectory = await net
      .fetch(request, (response) => Promise.resolve(provesDirectory(url, response)))
      .catch((error: unknown) => void failedBy(error));
    return !isDirectory;
  }

  async #fetch(entry: Entry): Promise<{ page: URL; listing: Listing } | Refusal> {
    const { settings, hooks } = this.#context;
    await this.#keepCrawlDelay(entry);
    const document = await fetchDocument(this.#context, entry.url, entry.seed);
    if ("reason" in document) return document;
    const { toSource } = document;
    const page = new URL(toSource(document.url));
    if (!entry.isTarget && !staysBelow(entry.url, page.href))
      return { reason: "out-of-scope", detail: `it redirects to ${page.href}` };
    const { ignoreRobots, userAgent } = settingsFor(settings, page);
    if (!ignoreRobots && refusalsIn(headersOf(document, "x-robots-tag"), userAgent).noFollow) {
      return { reason: "refused", detail: "it asks that its links not be followed; --ignore-robots lifts that" };
    }
    const parsed = await this.#parse(document);
    if ("reason" in parsed) return parsed;
    const listing = page.href === document.url ? parsed.listing : asSourceListing(parsed.listing, toSource);
    await hooks.visit?.(page, parsed.text);
    return { page, listing: (await hooks.inspect?.(listing, page, parsed.text)) ?? listing };
  }

  async #parse(document: Document): Promise<{ listing: Listing; text: string } | Refusal> {
    const url = new URL(document.url);
    const { render } = settingsFor(this.#context.settings, url);
    const listing = readListing(url, document.text);
    const isHtml = headerOf(document, "content-type")?.includes("html") === true;
    const mayBeBuilt = listing.entries.length === 0 && /<script/i.test(document.text) && listing.format === "links";
    if (!isHtml || render === "never" || (render === "auto" && !mayBeBuilt)) return { listing, text: document.text };
    this.#renderer ??= import("./rendering.ts").then(({ ListingRenderer }) => new ListingRenderer(this.#context));
    const text = await (await this.#renderer).htmlOf(document);
    if (typeof text !== "string") return text;
    this.#context.tallies.rendered++;
    return { listing: readListing(url, text), text };
  }

  async #keepCrawlDelay({ url, origin, seed }: Entry): Promise<void> {
    const { net, signal, accessOf } = this.#context;
    const { pageDelay } = await net.hostRules(new URL(url), await accessOf(seed), signal);
    if (pageDelay === 0) return;
    const at = Math.max(Date.now(), this.#nextAt.get(origin) ?? 0);
    this.#nextAt.set(origin, at + pageDelay * 1000);
    await sleep(Math.max(0, at - Date.now()), signal);
  }

  /** Before the listing is recorded, so that no file of it is downloaded unchecked. */
  async #learnChecksums({ entries }: Listing, seed: number): Promise<void> {
    const lists = entries
      .values()
      .filter(({ url, kind }) => kind === "file" && MAY_BE_CHECKSUMS.test(url) && isChecksumFile(new URL(url)));
    const work = async (): Promise<void> => {
      for (const { url } of lists) await learnChecksums(this.#context, url, seed);
    };
    const ends = await Promise.allSettled(Array.from({ length: this.#context.settings.tasksCount }, work));
    for (const end of ends) if (end.status === "rejected") throw end.reason;
  }
}

function asSourceListing({ format, entries, next }: Listing, toSource: Document["toSource"]): Listing {
  return {
    format,
    entries: entries.map((each) => ({ ...each, url: toSource(each.url) })),
    next: next && toSource(next),
  };
}
