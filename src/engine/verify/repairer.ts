import { createHash } from "node:crypto";
import { createWriteStream, existsSync } from "node:fs";
import { lstat, mkdir, realpath, rename, rm, utimes } from "node:fs/promises";
import { dirname, join, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { type Database, STATE_FOLDER } from "../../collection/database.ts";
import { ignoredIn } from "../../collection/ignored.ts";
import type { Listed } from "../../collection/inventory.ts";
import { jobsIn } from "../../collection/jobs.ts";
import type { DiskPath } from "../../collection/mirror-paths.ts";
import type { Job } from "../../collection/types.ts";
import { headerOf, statusRefusal } from "../../net/body.ts";
import { failedBy } from "../../net/files/failed.ts";
import type { NetResponse } from "../../net/types.ts";
import { resolveSettings } from "../../settings/resolve.ts";
import type { MirrorSettings } from "../../settings/types.ts";
import { readSession } from "../../targets/session.ts";
import { BarringNet } from "../barring-net.ts";
import { readInputs } from "../inputs.ts";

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
  readonly #dir: string;
  readonly #db: Database;
  readonly #jobs: ReadonlyMap<number, Job>;
  readonly #signal: AbortSignal;
  readonly #nets = new Map<number, Promise<BarringNet>>();
  readonly #opened = new AsyncDisposableStack();
  #drafts = 0;

  constructor(dir: string, db: Database, jobs: ReadonlyMap<number, Job>, signal: AbortSignal) {
    [this.#dir, this.#db, this.#jobs, this.#signal] = [dir, db, jobs, signal];
  }

  async repair(file: Listed, place: DiskPath): Promise<Repair> {
    if (!file.url.startsWith("http")) return { repaired: false, detail: "it was part of its page, and has no URL" };
    const draft = join(this.#dir, STATE_FOLDER, "partial", `repair-${this.#drafts++}`);
    try {
      await mkdir(dirname(draft), { recursive: true });
      const detail = (await this.#objectionTo(file.path)) ?? (await this.#fetch(file, draft));
      if (detail !== undefined) return { repaired: false, detail };
      await mkdir(dirname(join(this.#dir, file.path)), { recursive: true });
      const keptAs = await this.#moveAside(place, file.path);
      await rename(draft, place);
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

  /** A collection may have come from someone else, with paths or links that lead out of it. */
  async #objectionTo(path: string): Promise<string | undefined> {
    let folder = dirname(join(this.#dir, path));
    while (!existsSync(folder)) folder = dirname(folder);
    const [root, real] = [(await realpath(this.#dir)) + sep, (await realpath(folder)) + sep];
    const isInside = real.startsWith(root) && !real.startsWith(root + STATE_FOLDER + sep);
    return isInside ? undefined : "its path leads out of the collection";
  }

  /** Says what went wrong, if anything did. */
  async #fetch(file: Listed, draft: string): Promise<string | undefined> {
    const { url, kind, job, target, referrer } = file;
    const net = await this.#nets.getOrInsertComputed(job, (id) => this.#openNet(this.#jobs.get(id)!));
    const access = await net.admit(new URL(target));
    const robots = kind === "image" || url !== access.target;
    const request = { url, kind, access, robots, referrer: referrer ?? undefined, signal: this.#signal };
    return await net.fetch(request, (response) => receive(response, file, draft));
  }

  async #openNet(job: Job): Promise<BarringNet> {
    const stored = { ...resolveSettings("crawl", {}), ...job.settings, dir: this.#dir };
    const mirror = job.command === "mirror" ? (stored as MirrorSettings) : undefined;
    const settings = mirror ? { ...mirror, proxy: (await readSession(mirror, [])).proxies } : stored;
    const { bars, signIn } = await readInputs(settings, ignoredIn(this.#db));
    const net = this.#opened.use(new BarringNet(settings, { verifyCertificates: mirror?.sslVerify }, bars));
    net.cookies.add([...(await jobsIn(this.#db).cookiesOf(job)), ...signIn.cookies]);
    return net;
  }

  async #moveAside(place: DiskPath, path: string): Promise<string | undefined> {
    const isTaken = (name: DiskPath): Promise<boolean> => lstat(name).then(Boolean, () => false);
    if (!(await isTaken(place))) return undefined;
    for (let number = 1; ; number++) {
      const aside = path.replace(/(\.\w+)?$/, `.changed${number > 1 ? `-${number}` : ""}$1`);
      if (await isTaken(join(this.#dir, aside))) continue;
      await rename(place, join(this.#dir, aside));
      return aside;
    }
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
