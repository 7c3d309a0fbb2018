import type { NetResponse } from "../net/types.ts";
import type { Answer } from "./tab.ts";

/** A response held whole. */
export type Held = Pick<NetResponse, "status" | "headers"> & { readonly body: Buffer };

/** These describe the transfer that we made, or would have the browser do something other than show the page. */
const DROPPED =
  /^(?:content-(?:length|encoding|disposition)|transfer-encoding|connection|keep-alive|link|refresh|alt-svc|report-to|nel|date|server)$/;

export function answerOf({ status, headers, body }: Held): Answer {
  const list = Object.entries(headers).flatMap(([name, values = []]) =>
    DROPPED.test(name) ? [] : [values].flat().map((value) => ({ name, value })),
  );
  return { status, headers: list, base64: body.toString("base64") };
}
