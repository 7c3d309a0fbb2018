import { captionOf, escapeMarkup, isWebUrl } from "../text.ts";
import type { SavedPicture } from "../types.ts";

export type Tile = SavedPicture & { readonly file: string; readonly thumbnail: string };

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif; background: light-dark(#faf9f6, #111318) }
body { margin: 0 auto; padding: 1rem clamp(.5rem, 2vw, 2rem); max-width: 120rem }
h1 { font-size: 1.6rem; letter-spacing: -.02em } h2 { font-size: 1rem; margin: 2rem 0 .6rem; overflow-wrap: anywhere }
a { color: inherit } h2 a { text-decoration: none }
section { display: flex; flex-wrap: wrap; gap: 6px } section::after { content: ""; flex-grow: 1000000 }
section a { flex: calc(var(--shape) * 100) 1 calc(var(--shape) * clamp(90px, 15vw, 200px)); aspect-ratio: var(--shape) }
section img { display: block; width: 100%; height: 100%; object-fit: cover; border-radius: 4px; background: #8882 }
figure { display: none; position: fixed; inset: 0; margin: 0; background: #0b0c10; color: #eee; grid-template-rows: minmax(0, 1fr) auto }
figure:target { display: grid } figure img { width: 100%; height: 100%; object-fit: scale-down }
figcaption, nav { display: flex; flex-wrap: wrap; gap: .3rem 1.2rem; padding: .8rem 1rem } figcaption span { flex: 1 1 20rem; overflow-wrap: anywhere; max-height: 20vh; overflow: auto }
nav { justify-content: center; padding: 2rem }`;

export function pageName(number: number): string {
  return number === 1 ? "index.html" : `page-${number}.html`;
}

/** It has no script: each enlarged picture is shown while the address names it. */
export function galleryPage(title: string, tiles: readonly Tile[], number: number, hasNext: boolean): string {
  const sections = Map.groupBy(tiles.entries(), ([, { page }]) => page).values();
  const pager = [
    number > 1 ? link(pageName(number - 1), "← Previous page") : "",
    hasNext ? link(pageName(number + 1), "Next page →") : "",
  ];
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta http-equiv="content-security-policy" content="default-src 'none'; img-src 'self' file:; style-src 'unsafe-inline'">
<title>${escapeMarkup(title)}</title>
<style>${STYLE}</style>
<h1>${escapeMarkup(title)}</h1>
${sections.map(section).toArray().join("\n")}
<nav>${pager.join(" ")}</nav>
${tiles.map((tile, index) => enlarged(tile, index, tiles.length)).join("\n")}
</html>
`;
}

function section(entries: readonly [number, Tile][]): string {
  const { page, pageTitle } = entries[0]![1];
  const thumbnails = entries.map(([index, tile]) => {
    const shape = Math.min(4, Math.max(0.4, tile.width / tile.height || 1)).toFixed(3);
    return `<a href="#p${index}" style="--shape:${shape}">${image(tile.thumbnail, tile)}</a>`;
  });
  return `${isWebUrl(page) ? `<h2>${link(page, pageTitle || page)}</h2>` : ""}<section>\n${thumbnails.join("\n")}\n</section>`;
}

function enlarged(tile: Tile, index: number, count: number): string {
  const { file, thumbnail, type, width, height, credit, licence } = tile;
  const words = [captionOf(tile), credit, licence, `${width}×${height} ${type}`].filter(Boolean).join(" · ");
  const links = [
    index > 0 ? link(`#p${index - 1}`, "Previous") : "",
    index + 1 < count ? link(`#p${index + 1}`, "Next") : "",
    // Opened by itself, an SVG would run its scripts.
    type === "svg" ? "" : link(relativeUrl(file), "Open file"),
    link("#closed", "Close"),
  ];
  const shown = image(type === "tiff" ? thumbnail : file, tile);
  return `<figure id="p${index}">${shown}<figcaption><span>${escapeMarkup(words)}</span>${links.join(" ")}</figcaption></figure>`;
}

function image(path: string, tile: Tile): string {
  const alt = tile.alt || captionOf(tile) || tile.file.split("/").at(-1)!;
  return `<img loading="lazy" src="${escapeMarkup(relativeUrl(path))}" alt="${escapeMarkup(alt)}">`;
}

function link(url: string, text: string): string {
  return `<a href="${escapeMarkup(url)}">${escapeMarkup(text)}</a>`;
}

function relativeUrl(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}
