import type { Refusal } from "../reasons.ts";
import type { Settings, WanderSettings } from "../settings/types.ts";
import { readHostLists } from "../targets/host-list.ts";
import { readWeights, type Weights } from "../targets/weights-file.ts";
import { readSignIn, type SignIn } from "./sign-in.ts";

/** What the files that a job's settings name hold. They are read afresh for each run. */
export type Inputs = {
  readonly signIn: SignIn;
  readonly weights: Weights;
  readonly isAllowedHost: (hostname: string) => boolean;
  /** Why a URL is never to be requested, if it is not. */
  readonly bars: (url: string) => Refusal | undefined;
};

export async function readInputs(
  settings: Settings & Partial<WanderSettings>,
  isIgnored?: (url: string) => boolean,
): Promise<Inputs> {
  const { allowHosts = [], blockHosts = [] } = settings;
  const weights = await readWeights(settings.weights);
  const isBlocked = await readHostLists(blockHosts);
  return {
    signIn: await readSignIn(settings),
    weights,
    isAllowedHost: await readHostLists(allowHosts),
    bars(url) {
      if (!url.startsWith("http")) return undefined;
      if (isIgnored?.(url)) return { reason: "ignored", detail: "it matches a pattern of bowerbird ignore" };
      const hostname = blockHosts.length > 0 ? URL.parse(url)?.hostname : undefined;
      if (hostname && isBlocked(hostname)) return { reason: "host-blocked", detail: `${hostname} is on a block list` };
      return weights.of({ url: [url] }) === 0
        ? { reason: "zero-weight", detail: "its URL has the weight 0" }
        : undefined;
    },
  };
}
