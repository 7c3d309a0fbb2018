import { judge } from "../../images/filter.ts";
import { probe } from "../../images/probe.ts";
import type { NetResponse } from "../../net/types.ts";
import type { Refusal } from "../../reasons.ts";
import type { Settings } from "../../settings/types.ts";

/** Room for the previews and colour profiles that may come before an image's size. */
const HEAD_BYTES = 1024 * 1024;

/** Judges a file by the picture options, from its first bytes. */
export async function judgeAsPicture(response: NetResponse, settings: Settings): Promise<Refusal | undefined> {
  let head = Buffer.alloc(0);
  for await (const chunk of response.body) {
    head = Buffer.concat([head, chunk]);
    const measure = probe(head);
    if (measure) return judge(measure, settings);
    if (head.length >= HEAD_BYTES) break;
  }
  return { reason: "not-an-image", detail: "only images can pass the picture options" };
}
