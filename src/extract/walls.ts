import type { Findings, Picture } from "./types.ts";

const CHALLENGE_TITLE =
  /just a moment|attention required|checking your browser|are you (?:a )?(?:human|robot)|verify(?:ing)? (?:that )?you are|not a bot|captcha|access denied|security check/i;
const CHALLENGE_NAME = /^[.#](?:cf-turnstile|g-recaptcha|h-captcha|challenge-(?:form|running|stage)|px-captcha)$/;
/** A wall has little else on it. A page with more has only a sign-in box or a comment form at its side. */
const MAX_LINKS = 15;

/** `names` are the page's classes and ids, and "input:password" if it has such a field. */
export function wallOf(
  title: string,
  names: ReadonlySet<string>,
  pictures: readonly Picture[],
  links: number,
): Findings["wall"] {
  if (pictures.some(({ furniture, doubtful }) => !furniture?.maxArea && !doubtful)) return undefined;
  if (links <= MAX_LINKS && CHALLENGE_TITLE.test(title)) return "a bot challenge";
  if (names.has("input:password") && (links <= MAX_LINKS || /log ?in|sign ?in/i.test(title))) return "a sign-in form";
  return links <= 3 && names.values().some((name) => CHALLENGE_NAME.test(name)) ? "a bot challenge" : undefined;
}
