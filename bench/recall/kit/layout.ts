import { html } from "./html.ts";
import type { Site } from "./site.ts";

export type PageParts = { readonly title?: string; readonly head?: string };

export const stylesheet = `
body { margin: 0; font: 16px/1.5 sans-serif; color: #222 }
body > header, body > main, body > footer { max-width: 1000px; margin: auto; padding: 16px }
aside { margin: 16px 0 }
.grid { display: grid; grid-template-columns: repeat(3, 1fr); gap: 12px; padding: 0; list-style: none }
.grid img { display: block; width: 100%; aspect-ratio: 4 / 3; height: auto; object-fit: cover; cursor: pointer }
.grid button { padding: 0; border: 0 }
.grid figure { margin: 0 }
.wide { display: block; width: 100%; height: auto }
`;

export function layout(site: Site, body: string, { title = "Photographs", head }: PageParts): string {
  const { favicons, logo, socialIcons, trackingPixel } = site.furniture;
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title} · Field Notes</title>
        <link rel="stylesheet" href="/site.css" />
        ${favicons()} ${head}
      </head>
      <body>
        <header>${logo()}</header>
        <main>
          <h1>${title}</h1>
          ${body}
        </main>
        <footer>${socialIcons()} ${trackingPixel()}</footer>
      </body>
    </html>`;
}
