import sharp from "sharp";
import { cached, shortHash } from "../cache.ts";

// Flat graphics for the images that are not a site's pictures. `hue` tells one from another.
const svg = (width: number, height: number, content: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif" font-weight="bold">${content}</svg>`;

export const logo = (hue: number) =>
  svg(
    360,
    96,
    `<circle cx="48" cy="48" r="42" fill="hsl(${hue},60%,40%)"/><path d="M18 66l22-38 14 22 8-10 16 26z" fill="#fff"/>
    <text x="104" y="62" font-size="38" fill="hsl(${hue},40%,22%)">Field Notes</text>`,
  );

export const icon = (hue: number, size: number, letter: string) =>
  svg(
    size,
    size,
    `<rect width="100%" height="100%" rx="${size / 5}" fill="hsl(${hue},65%,45%)"/>
    <text x="50%" y="72%" font-size="${size * 0.62}" text-anchor="middle" fill="#fff">${letter}</text>`,
  );

export const avatar = (hue: number) =>
  svg(
    96,
    96,
    `<rect width="96" height="96" fill="hsl(${hue},45%,78%)"/>
    <g fill="hsl(${hue + 40},35%,35%)"><circle cx="48" cy="38" r="19"/><ellipse cx="48" cy="94" rx="36" ry="32"/></g>`,
  );

export const advert = (hue: number, width: number, height: number) =>
  svg(
    width,
    height,
    `<rect width="100%" height="100%" fill="hsl(${hue},80%,50%)"/><circle cx="90%" cy="20%" r="${height / 2}" fill="#fff" opacity=".3"/>
    <g text-anchor="middle"><text x="50%" y="46%" font-size="30" fill="#fff">Tripods, 30% off</text><text x="50%" y="80%" font-size="20">Shop now</text></g>`,
  );

export const blankPixel = svg(1, 1, "");

export function artworkFile(source: string): Promise<string> {
  return cached(`artwork/${shortHash(source)}.png`, (draft) => sharp(Buffer.from(source)).png().toFile(draft));
}
