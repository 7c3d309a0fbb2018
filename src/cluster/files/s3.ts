import { hash } from "node:crypto";
import { openAsBlob } from "node:fs";
import { extname } from "node:path";
import { AwsClient } from "aws4fetch";
import { DomUtils, parseDocument } from "htmlparser2";
import { CLUSTER_MARK } from "../../collection/database.ts";
import type { Bucket } from "../../collection/open.ts";
import { messageOf, UsageError } from "../../errors.ts";
import type { Source } from "../../images/types.ts";
import { backoffMs, isPassingStatus } from "../../net/retry.ts";
import { sleep } from "../../net/waiting.ts";
import type { Depot } from "./depot.ts";

type Site = { readonly endpoint: string | null; readonly region: string | null };
type Request = { method?: string; headers?: Record<string, string>; body?: Uint8Array | Blob; query?: string };
type Answer = { readonly headers: Headers; readonly body: Buffer };

/** How a worker waits for a store that is down. Without it, a request gets three tries. */
export type Patience = { readonly signal: AbortSignal; onWait(what: string, until: number): void };

const [QUICK_TRIES, PATIENT_TRIES] = [3, 40];
const LONGEST_PAUSE_MS = 15_000;
const SUBTYPES: Record<string, string> = { jpg: "jpeg", tif: "tiff", svg: "svg+xml", ico: "x-icon" };

/** This machine's variables come before what the cluster has stored. */
export function siteOf(stored?: Site): Site {
  const { AWS_ENDPOINT_URL_S3, AWS_ENDPOINT_URL, AWS_REGION, AWS_DEFAULT_REGION } = process.env;
  const endpoint = AWS_ENDPOINT_URL_S3 || AWS_ENDPOINT_URL || stored?.endpoint || null;
  if (endpoint !== null && !(/^https?:\/\/[^@]+$/.test(endpoint) && URL.canParse(endpoint)))
    throw new UsageError("AWS_ENDPOINT_URL must be an address such as https://s3.example.com, with no credentials.");
  return { endpoint, region: AWS_REGION || AWS_DEFAULT_REGION || stored?.region || null };
}

/** A prefix in S3, or in a store that speaks its protocol. */
export class S3Bucket implements Depot, Bucket {
  readonly dir: string;
  readonly #root: string;
  readonly #prefix: string;
  readonly #client: AwsClient;
  readonly #patience: Patience | undefined;

  constructor(dir: string, stored: Site, patience?: Patience) {
    const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey, AWS_SESSION_TOKEN } = process.env;
    if (!accessKeyId || !secretAccessKey)
      throw new UsageError(`${dir} needs credentials. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.`);
    const [bucket, ...folders] = dir.slice("s3://".length).split("/") as [string, ...string[]];
    const site = siteOf(stored);
    const region = site.region ?? "us-east-1";
    // Amazon's certificate does not cover a bucket's name that has dots.
    const amazon = bucket.includes(".")
      ? `https://s3.${region}.amazonaws.com/${bucket}`
      : `https://${bucket}.s3.${region}.amazonaws.com`;
    this.#root = site.endpoint === null ? amazon : `${site.endpoint.replace(/\/+$/, "")}/${bucket}`;
    [this.dir, this.#prefix] = [dir, folders.map((name) => `${name}/`).join("")];
    const sessionToken = AWS_SESSION_TOKEN || undefined;
    this.#client = new AwsClient({ accessKeyId, secretAccessKey, sessionToken, region, service: "s3", retries: 0 });
    this.#patience = patience;
  }

  async find(path: string) {
    const answer = await this.#ask(this.#keyOf(path), {});
    if (!answer) return undefined;
    const { headers, body } = answer;
    const modified = Number(headers.get("x-amz-meta-mtime")) * 1000 || Date.parse(headers.get("last-modified") ?? "");
    return { source: body, modified: new Date(modified || Date.now()) };
  }

  prepare(path: string): string {
    return path;
  }

  async has(path: string): Promise<boolean> {
    return (await this.hashAt(path)) !== undefined;
  }

  async hashAt(path: string): Promise<string | undefined> {
    const answer = await this.#ask(this.#keyOf(path), { method: "HEAD" });
    return answer && (answer.headers.get("x-amz-meta-sha256") ?? "");
  }

  /** An object's own date is that of its upload, so the server's goes into `mtime`, where rclone looks for it. */
  async put(path: string, source: Source, sha256: string, modified: Date | undefined): Promise<void> {
    const extension = extname(path).slice(1);
    const headers = {
      "content-type": extension ? `image/${SUBTYPES[extension] ?? extension}` : "text/plain",
      // With this, the store refuses bytes that were damaged on the way.
      "x-amz-content-sha256": sha256,
      "x-amz-meta-sha256": sha256,
      ...(modified && { "x-amz-meta-mtime": String(modified.getTime() / 1000) }),
    };
    const body = typeof source === "string" ? await openAsBlob(source) : source;
    await this.#ask(this.#keyOf(path), { method: "PUT", headers, body });
  }

  async move(from: string, to: string): Promise<void> {
    const found = await this.find(from);
    if (found) await this.put(to, found.source, hash("sha256", found.source), found.modified);
    await this.remove(from);
  }

  async remove(path: string): Promise<void> {
    await this.#ask(this.#keyOf(path), { method: "DELETE" });
  }

  async *paths(): AsyncGenerator<string> {
    for (let after: string | undefined = ""; after !== undefined;) {
      const query: string = `?prefix=${escaped(this.#prefix)}${after && `&marker=${escaped(after)}`}`;
      const { body } = (await this.#ask("", { query }))!;
      const keys = textsOf("Key", body);
      const paths = keys.map((key) => key.slice(this.#prefix.length));
      yield* paths.filter((path) => path !== CLUSTER_MARK && !/(^|\/)$/.test(path));
      after = textsOf("IsTruncated", body)[0] === "true" ? keys.at(-1) : undefined;
    }
  }

  async readMark(): Promise<string | undefined> {
    return (await this.find(CLUSTER_MARK))?.source.toString();
  }

  writeMark(mark: string): Promise<void> {
    return this.put(CLUSTER_MARK, Buffer.from(mark), hash("sha256", mark), undefined);
  }

  #keyOf(path: string): string {
    return (this.#prefix + path).split("/").map(escaped).join("/");
  }

  /** Undefined when there is no such object. */
  async #ask(key: string, { query = "", ...request }: Request): Promise<Answer | undefined> {
    const { signal = new AbortController().signal } = this.#patience ?? {};
    for (let tries = 1; ; tries++) {
      signal.throwIfAborted();
      const answer = await this.#send(`${this.#root}${key && "/"}${key}${query}`, request).catch(
        (error: Error) => error,
      );
      const isLost = answer instanceof Error;
      if (!isLost && answer.status < 300) return answer;
      const code = isLost ? undefined : textsOf("Code", answer.body)[0];
      if (!isLost && answer.status === 404 && code !== "NoSuchBucket" && request.method !== "PUT") return undefined;
      const problem = isLost ? messageOf(answer.cause ?? answer) : `it answered ${answer.status} ${code ?? ""}`.trim();
      const mayPass = isLost || isPassingStatus(answer.status) || code === "RequestTimeout";
      if (!mayPass || tries >= (this.#patience ? PATIENT_TRIES : QUICK_TRIES))
        throw new UsageError(`Cannot use ${this.dir} (${problem}). Check the bucket, and the AWS variables.`);
      const pause = Math.min(LONGEST_PAUSE_MS, backoffMs(tries - 1));
      if (tries >= QUICK_TRIES) this.#patience?.onWait(`${this.dir} (${problem})`, Date.now() + pause);
      await sleep(pause, signal);
    }
  }

  async #send(url: string, request: Omit<Request, "query">): Promise<Answer & { status: number }> {
    const response = await this.#client.fetch(url, { ...request, redirect: "manual" } as RequestInit);
    return { status: response.status, headers: response.headers, body: Buffer.from(await response.arrayBuffer()) };
  }
}

/** As a signature takes it. */
function escaped(text: string): string {
  return encodeURIComponent(text.toWellFormed()).replaceAll(
    /[!'()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

function textsOf(tag: string, xml: Buffer): string[] {
  return DomUtils.getElementsByTagName(tag, parseDocument(xml.toString(), { xmlMode: true })).map(DomUtils.textContent);
}
