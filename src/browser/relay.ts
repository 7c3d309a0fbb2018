import type { RelayAnswer } from "./in-page/protocol.ts";
import { parseRelayed } from "./report.ts";
import type { Answer, BrowserRequest, Responder } from "./tab.ts";

/** A longer body would be slow to read as part of a script. */
const MAX_BASE64 = 1024 * 1024;

/** Answers the requests that a lean page hands us directly. See `in-page/relay.ts`. */
export class Relay {
  /** Answers that the browser must see for itself, until it asks for them. */
  readonly #kept = new Map<string, Answer[]>();

  async answer(payload: string, respond: Responder): Promise<{ id: number; answer: RelayAnswer } | undefined> {
    const relayed = parseRelayed(payload);
    if (!relayed) return undefined;
    const { id, url, referrer } = relayed;
    const headers = { ...Object.fromEntries(relayed.headers), referer: referrer };
    const request = { url, headers, method: "GET", body: undefined, type: "Fetch", inMainFrame: true, isRelayed: true };
    const answer = await respond(request);
    if (!answer) return { id, answer: "failed" };
    const { status, base64 } = answer;
    if (status === 200 && base64.length <= MAX_BASE64 && !answer.headers.some(({ name }) => name === "set-cookie"))
      return { id, answer: { headers: answer.headers.map(({ name, value }) => [name, value]), base64 } };
    this.#kept.getOrInsert(url, []).push(answer);
    return { id, answer: "ask the browser" };
  }

  takeKept({ method, url }: BrowserRequest): Answer | undefined {
    return method === "GET" ? this.#kept.get(url)?.shift() : undefined;
  }

  clear(): void {
    this.#kept.clear();
  }
}
