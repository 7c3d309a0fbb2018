import { namesImage } from "../urls/kinds.ts";
import { kinKey, sizeHintOfName } from "./kinship.ts";
import { type Mention, ROLE, type Sighting } from "./types.ts";

const LABEL =
  /^\W*(?:(?:download|view|open)\s+)?(?:(original|full[- ]?size|large|medium|small)(?:\s+(?:size|file|image))?)?\W*(?:(\d{3,5})\s*[x×]\s*(\d{3,5})(?:\s*(?:px|pixels))?)?\W*$/i;
const ORIGINAL_SIZE = 1_000_000;
const MAX_SIZES = 100;
/** Further menus are pictures in their own right. */
const MAX_MENUS = 8;

/** Reads rows of links such as "Original, 1920×1080, 1024×768" as the sizes of the picture before them. */
export class SizeMenus {
  readonly #pageName: string | undefined;
  #picture: Sighting | undefined;
  #menu: Mention[] = [];

  constructor(pageUrl: string) {
    this.#pageName = /([\w-]{2,})(?:\.\w+)?\/?$/.exec(pageUrl.slice(-200))?.[1];
  }

  follow(picture: Sighting): void {
    [this.#picture, this.#menu] = [picture, []];
  }

  /** False when the link is no size of a picture. */
  add(url: string, text: string, sight: (sighting: Sighting) => void): boolean {
    const [, word, width, height] = (text.length < 60 && LABEL.exec(text)) || [];
    const isOriginal = /^(?:original|full)/i.test(word ?? "");
    // The width, because the same URL may stand in a srcset and be ranked among its widths.
    const size = isOriginal ? ORIGINAL_SIZE : width ? Number(width) : word && sizeHintOfName(word);
    const area = width && !isOriginal ? Number(width) * Number(height) : undefined;
    // A site's list of wallpapers by screen size has the same labels, and leads to other pages.
    const isOwn =
      namesImage(url) ||
      (this.#pageName !== undefined &&
        url.slice(url.indexOf("/", 8)).includes(this.#pageName) &&
        /download|[/=]dl\b/i.test(url));
    if (!size || !isOwn || !this.#picture) return false;
    const [first] = this.#menu;
    // A size that comes again begins the menu of another picture, and so does another name.
    const isAnother =
      this.#menu.some((mention) => mention.size === size && mention.area === area && mention.url !== url) ||
      (first !== undefined && namesImage(first.url) && namesImage(url) && !shareName(first.url, url));
    if (isAnother || this.#menu.length >= MAX_SIZES) this.#menu = [];
    const mention: Mention = { url, role: ROLE.link, size, area, stated: true };
    if (this.#menu.push(mention) === 1) {
      sight({ same: this.#menu, maybe: [] });
      const { maybe } = this.#picture;
      if (maybe.length < MAX_MENUS) Object.assign(this.#picture, { maybe: [...maybe, mention] });
    }
    return true;
  }
}

function shareName(a: string, b: string): boolean {
  const [first, second] = [kinKey(a), kinKey(b)];
  const nameOf = (key: string): string => key.slice(key.lastIndexOf("/") + 1);
  return first === second || (nameOf(first) !== "" && nameOf(first) === nameOf(second));
}
