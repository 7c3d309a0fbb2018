import { agentNames } from "./agent-names.ts";

const NO_FOLLOW = new Set(["nofollow", "none"]);
const NO_IMAGES = new Set(["noai", "noimageai", "noimageindex"]);
/** Directives that take a value, and so look like an agent's prefix. */
const TAKES_VALUE = /^(max-[a-z-]+|unavailable_after)$/;

/** What X-Robots-Tag values and robots meta contents refuse us. `somebot: nofollow` speaks to that agent alone. */
export function refusalsIn(values: readonly string[], userAgent: string): { noFollow: boolean; noImages: boolean } {
  const directives = values.flatMap((value) => directivesFor([...agentNames(userAgent), "robots", "*"], value));
  return {
    noFollow: directives.some((directive) => NO_FOLLOW.has(directive)),
    noImages: directives.some((directive) => NO_IMAGES.has(directive)),
  };
}

function directivesFor(names: readonly string[], value: string): string[] {
  let addressed = true;
  return value.split(/[,;]/).flatMap((part) => {
    let rest = part.trim().toLowerCase();
    const prefix = /^([a-z*][\w.-]*) *:/.exec(rest);
    if (prefix?.[1] && !TAKES_VALUE.test(prefix[1])) {
      addressed = names.includes(prefix[1]);
      rest = rest.slice(prefix[0].length);
    }
    // The "none" of `max-image-preview: none` is a value.
    return addressed && !rest.includes(":") ? rest.split(/\s+/) : [];
  });
}
