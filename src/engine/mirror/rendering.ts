import { Assets } from "../../browser/assets.ts";
import { Renderer } from "../../browser/renderer.ts";
import type { ImageShare, Services } from "../../browser/types.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { Served } from "../../pages/served.ts";
import { Ways } from "../../pages/ways.ts";
import type { Refusal } from "../../reasons.ts";
import type { MirrorContext } from "./context.ts";
import type { Document } from "./documents.ts";

/** A listing's icons are of no use to anyone. */
const NO_IMAGES: ImageShare = { forBrowser: () => Promise.resolve(undefined), keep: () => Promise.resolve() };

/** Shows in the browser the listings that a script builds. */
export class ListingRenderer {
  readonly #services: Services;
  readonly #renderer: Renderer;
  readonly #signal: AbortSignal;

  constructor({ net, settings, inputs, signal }: MirrorContext) {
    this.#services = { net, settings, assets: new Assets(net, settings.maxPageBytes), images: NO_IMAGES };
    this.#renderer = new Renderer(this.#services, inputs.signIn.profile);
    this.#signal = signal;
  }

  async htmlOf({ url, access, status, headers, body }: Document): Promise<string | Refusal> {
    const served = new Served(url, { status, headers, body });
    const visit = {
      url,
      startAt: undefined,
      document: served.response,
      access,
      signal: this.#signal,
      responses: new Map(),
    };
    try {
      const ways = new Ways(this.#services, this.#renderer, served, visit, true);
      const { rendering, cutShort } = await ways.rendered("reference");
      return rendering?.html ?? { reason: "render-failed", detail: cutShort ?? "the browser showed nothing" };
    } catch (error) {
      if (error instanceof UsageError || this.#signal.aborted) throw error;
      return { reason: "render-failed", detail: messageOf(error).split("\n", 1)[0]! };
    }
  }

  close(): Promise<void> {
    return this.#renderer.close();
  }
}
