import { createHash, randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir, rm, utimes } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { ignoredIn } from "../../collection/ignored.ts";
import type { Listed } from "../../collection/inventory.ts";
import { jobsIn } from "../../collection/jobs.ts";
import type { Collection } from "../../collection/open.ts";
import type { Job } from "../../collection/types.ts";
import { headerOf, statusRefusal } from "../../net/body.ts";
import { failedBy } from "../../net/files/failed.ts";
import type { NetResponse } from "../../net/types.ts";
import { resolveSettings } from "../../settings/resolve.ts";
import type { MirrorSettings } from "../../settings/types.ts";
import { readSession } from "../../targets/session.ts";
import { BarringNet } from "../barring-net.ts";
import { readInputs } from "../inputs.ts";
import type { Keeping } from "./keeping.ts";

const NOT_THE_SAME = "the server now has another file there";

export type Repair = {
  readonly repaired: boolean;
  /** Where the changed file was moved, to make way for ours. */
  readonly keptAs?: string;
  /** Why it could not be repaired. */
  readonly detail?: string;
};

/** Fetches files again as their jobs did, and puts back only the very bytes that the catalog names. */
export class Repairer implements AsyncDisposable {
  readonly #collection: Collection;
  readonly #keeping: Keeping;
  readonly #jobs: readonly Job[];
  readonly #signal: AbortSignal;
  readonly #nets = new Map<number, Promise<BarringNet>>();
  readonly #opened = new AsyncDisposableStack();

  constructor(collection: Collection, keeping: Keeping, jobs: readonly Job[], signal: AbortSignal) {
    [this.#collection, this.#keeping, this.#jobs, this.#signal] = [collection, keeping, jobs, signal];
  }

  async repair(file: Listed): Promise<Repair> {
    if (!file.url.startsWith("http")) return { repaired: false, detail: "it was part of its page, and has no URL" };
    const draft = join(this.#keeping.drafts, `repair-${randomUUID()}`);
    try {
      await mkdir(this.#keeping.drafts, { recursive: true });
      const detail = (await this.#keeping.objectionTo(file.path)) ?? (await this.#fetch(file, draft));
      if (detail !== undefined) return { repaired: false, detail };
      const keptAs = await this.#keeping.restore(file, draft);
      return { repaired: true, ...(keptAs !== undefined && { keptAs }) };
    } catch (error) {
      return { repaired: false, detail: failedBy(error).refusal.detail };
    } finally {
      await rm(draft, { force: true });
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#opened.disposeAsync();
  }

  /** Says what went wrong, if anything did. */
  async #fetch(file: Listed, draft: string): Promise<string | undefined> {
    const { url, kind, job, target, referrer } = file;
    const net = await this.#nets.getOrInsertComputed(job, (id) =>
      this.#openNet(this.#jobs.find((each) => each.id === id)!),
    );
    const access = await net.admit(new URL(target));
    const robots = kind === "image" || url !== access.target;
    const request = { url, kind, access, robots, referrer: referrer ?? undefined, signal: this.#signal };
    return await net.fetch(request, (response) => receive(response, file, draft));
  }

  async #openNet(given: Job): Promise<BarringNet> {
    const { dir, catalog, local, cluster } = this.#collection;
    await using unpacked = await cluster?.unpack(given);
    const job = unpacked?.job ?? given;
    const stored = { ...resolveSettings("crawl", {}), ...job.settings, dir };
    const mirror = job.command === "mirror" ? (stored as MirrorSettings) : undefined;
    const settings = mirror ? { ...mirror, proxy: (await readSession(mirror, [])).proxies } : stored;
    const { bars, signIn } = await readInputs(settings, local && ignoredIn(local));
    const net = this.#opened.use(new BarringNet(settings, { verifyCertificates: mirror?.sslVerify }, bars));
    net.cookies.add(unpacked?.cookies ?? [...(await jobsIn(catalog).cookiesOf(job)), ...signIn.cookies]);
    return net;
  }
}

async function receive(response: NetResponse, file: Listed, draft: string): Promise<string | undefined> {
  const refusal = statusRefusal(response.status);
  if (refusal) return refusal.detail;
  const digest = createHash("sha256");
  let bytes = 0;
  async function* measured(): AsyncGenerator<Uint8Array> {
    for await (const chunk of response.body) {
      bytes += chunk.length;
      if (bytes > (file.bytes ?? Infinity)) return;
      digest.update(chunk);
      yield chunk;
    }
  }
  await pipeline(measured, createWriteStream(draft));
  const served = Date.parse(headerOf(response, "last-modified") ?? "") || null;
  const isSame =
    file.sha256 === null
      ? served === null || Math.abs(served - (file.modified ?? served)) < 1000
      : digest.digest("hex") === file.sha256;
  if (!isSame || bytes !== (file.bytes ?? bytes)) return NOT_THE_SAME;
  const modified = file.modified ?? served;
  if (modified !== null) await utimes(draft, new Date(), new Date(modified));
  return undefined;
}
