import { mentionsImage, namesOtherFile } from "../urls/kinds.ts";
import { sizeHint, sizeHintOfName } from "./kinship.ts";
import { parseSrcset } from "./srcset.ts";
import { type Mention, ROLE } from "./types.ts";

export type Resolve = (reference: string) => string | undefined;

const IMAGE_NAME =
  /im(?:a?g|age)|photo|picture|thumb|poster|cover|(?:^|[-_])(?:bg|background|full|large|zoom|hi-?res|original|big)/i;
/** The nominal width of a picture at density 1, which only serves to rank densities among widths. */
const NOMINAL_WIDTH = 640;

/** Whether a value under this attribute name or key is an image's URL. `expected` says that images belong here. */
export function isImageReference(name: string, value: string, expected = false): boolean {
  if (value.startsWith("data:")) return value.startsWith("data:image/");
  if (value.length > 2048 || /[<>{}"\n|]|(?<!\w)\*|\*(?![\w-])|^[.#][^./]|^\.?$/.test(value)) return false;
  const rooted = /^(?:https?:)?\/|^\.\.?\//.test(value);
  if (mentionsImage(value)) return rooted || !/\s/.test(value) || /^[^\s:]+\//.test(value);
  if (!(expected || IMAGE_NAME.test(name)) || /page|link|href|(?:^|[-_])id$|type|class/i.test(name)) return false;
  const isPath = rooted || /^[\w-]+(?:\/|\.\w+\?)/.test(value);
  return isPath && !/\s|\/$|\.(?:html?|json|xml)(?:$|[?#])|^image\/[\w+]+$/.test(value) && !namesOtherFile(value);
}

export function isSrcset(name: string, value: string): boolean {
  return (
    /src-?set|bg-?set/i.test(name) || (/\S \d+(?:\.\d+)?[wx](?:,|$)/.test(value) && mentionsImage(value.split(" ")[0]!))
  );
}

export function mentionOf(url: string, role: Mention["role"], name = "", width?: number): Mention {
  if (width) return { url, role, size: width, stated: true };
  if (url.startsWith("data:")) return { url, role, size: url.length < 4096 ? 1 : undefined };
  return { url, role, size: sizeHint(url) ?? (name ? sizeHintOfName(name) : undefined) };
}

export function mentionsOfOptions(
  options: readonly { url: string; width?: number; density?: number }[],
  resolve: Resolve,
): Mention[] {
  return options.flatMap(({ url: reference, width, density }) => {
    const url = resolve(reference);
    if (!url) return [];
    if (width) return { url, role: ROLE.srcset, size: width, stated: true };
    const isAlone = options.length === 1 && (density ?? 1) === 1;
    return isAlone ? mentionOf(url, ROLE.srcset) : { url, role: ROLE.srcset, size: NOMINAL_WIDTH * (density ?? 1) };
  });
}

export function mentionsOfSrcset(srcset: string, resolve: Resolve): Mention[] {
  return mentionsOfOptions(parseSrcset(srcset), resolve);
}
