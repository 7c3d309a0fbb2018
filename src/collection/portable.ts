import { hash } from "node:crypto";

const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Cn}\p{Zl}\p{Zp}]/gu;
const FORBIDDEN = /[<>:"/\\|?*]+/g;
const DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³])(?= *(?:\.|$))/i;
const ASCII = /^[ -~]*$/;

/** One file or folder name that is valid and visible on Linux, macOS and Windows. It may come out empty. */
export function portablePart(text: string): string {
  const visible = ASCII.test(text) ? text : text.replaceAll(INVISIBLE, "").normalize("NFC");
  return (
    trim(visible.replaceAll(FORBIDDEN, "_"))
      .replace(DEVICE, "$1_")
      // Windows also knows .bowerbird by its short name.
      .replace(/^(bowerb)~/i, "$1_")
  );
}

/** Cuts a name to fit. The cut one ends in a hash of the whole, so that long names with one beginning stay apart. */
export function shorten(text: string, characters: number, bytes: number): string {
  if (text.length <= characters && Buffer.byteLength(text) <= bytes) return text;
  const mark = `-${hash("sha256", text).slice(0, 8)}`;
  return portablePart(cut(text, characters - mark.length - 1, bytes - mark.length - 1)) + mark;
}

let graphemes: Intl.Segmenter | undefined;

function cut(text: string, characters: number, bytes: number): string {
  if (ASCII.test(text)) return text.slice(0, Math.min(characters, bytes));
  graphemes ??= new Intl.Segmenter();
  let kept = "";
  for (const { segment } of graphemes.segment(text.slice(0, characters + 16))) {
    if (kept.length + segment.length > characters || Buffer.byteLength(kept + segment) > bytes) break;
    kept += segment;
  }
  return kept;
}

/** Windows drops dots and spaces at the end, and a dot in front hides the file or leads out of the folder. */
function trim(text: string): string {
  let end = text.length;
  while (end > 0 && /[.\s]/.test(text.charAt(end - 1))) end--;
  return text.slice(0, end).replace(/^[.\s]+/, "");
}
