import { Net, type NetOptions } from "../net/net.ts";
import type { Consume } from "../net/transport.ts";
import { NetError, type NetRequest } from "../net/types.ts";
import type { Settings } from "../settings/types.ts";
import type { Inputs } from "./inputs.ts";

/** The way out, closed to the URLs that the user has barred, whoever asks and wherever a redirect leads. */
export class BarringNet extends Net {
  /** How many requests a server has answered. */
  answers = 0;
  readonly #bars: Inputs["bars"];

  constructor(settings: Settings, options: NetOptions, bars: Inputs["bars"]) {
    super(settings, options);
    this.#bars = bars;
  }

  override async fetch<T>(request: NetRequest, consume: Consume<T>): Promise<T> {
    let refusal = this.#bars(request.url);
    if (refusal) throw new NetError(refusal);
    const follows = (url: URL): boolean => {
      const barred = this.#bars(url.href);
      refusal = barred && { ...barred, detail: `it redirects to ${url.href}, and ${barred.detail}` };
      return !refusal && (request.follows?.(url) ?? true);
    };
    const answer = await super.fetch({ ...request, follows }, async (response) => {
      this.answers++;
      return refusal ? undefined : await consume(response);
    });
    if (refusal) throw new NetError(refusal);
    return answer as T;
  }
}
