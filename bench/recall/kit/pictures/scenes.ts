import type { Random } from "./random.ts";

// Each scene is SVG content for a square of 1000 by 1000.
type Scene = (random: Random) => string;

const repeat = (count: number, draw: (n: number) => string) =>
  Array.from({ length: Math.round(count) }, (_, n) => draw(n)).join("");

const hsl = (hue: number, saturation: number, light: number) =>
  `hsl(${Math.round(hue + 360) % 360},${Math.round(saturation)}%,${Math.round(light)}%)`;

function sky(random: Random): string {
  const hue = random(0, 360);
  const cloud = (x: number, y: number) =>
    repeat(
      14,
      () =>
        `<ellipse cx="${x + random(-110, 110)}" cy="${y + random(-25, 25)}" rx="${random(30, 90)}" ry="${random(8, 26)}" fill="#fff" opacity=".16"/>`,
    );
  return `<linearGradient id="sky" x2="${random(-0.5, 0.5)}" y2="1">
      <stop stop-color="${hsl(hue, 55, random(20, 60))}"/><stop offset=".7" stop-color="${hsl(hue + random(30, 90), 70, random(60, 85))}"/>
    </linearGradient><rect width="1000" height="1000" fill="url(#sky)"/>
    <circle cx="${random(100, 900)}" cy="${random(220, 420)}" r="${random(25, 80)}" fill="#fff6d8"/>
    ${repeat(random(3, 9), () => cloud(random(0, 1000), random(100, 480)))}`;
}

const mountains: Scene = (random) => {
  const hue = random(0, 360);
  const ridge = (layer: number) => {
    let y = 380 + layer * 95 + random(-90, 90);
    let slope = random(-5, 5);
    let trees = "";
    const points = repeat(126, (step) => {
      slope = slope * 0.93 + random(-2.6, 2.6);
      y += slope + random(-3, 3);
      const height = random(12, 22) * layer;
      if (random() < 0.07 * layer) {
        trees += `<path d="M${step * 8} ${y - height}l${height / 4} ${height + 9}h${-height / 2}z" fill="${hsl(hue + 60, 40, random(8, 28))}"/>`;
      }
      return `${step * 8},${y} `;
    });
    return `<polygon points="0,1000 ${points}1000,1000" fill="${hsl(hue + layer * 18, 32, 62 - layer * 10)}"/>${trees}`;
  };
  return sky(random) + repeat(5, ridge);
};

const city: Scene = (random) => {
  const hue = random(0, 360);
  const building = (n: number) => {
    const [x, top, columns] = [random(-40, 980), random(180, 520) + n * 13, Math.round(random(3, 9))];
    const pane = (k: number) =>
      `<rect x="${x + 7 + (k % columns) * 16}" y="${top + 10 + Math.floor(k / columns) * 22}" width="9" height="13" fill="${random() < 0.4 ? hsl(45, 90, random(55, 85)) : "#1c2430"}"/>`;
    const wall = `<rect x="${x}" y="${top}" width="${columns * 16 + 7}" height="1000" fill="${hsl(hue + random(-40, 40), 25, random(12, 65))}"/>`;
    return wall + repeat(columns * Math.ceil((1000 - top) / 22), pane);
  };
  return sky(random) + repeat(random(14, 26), building);
};

const flowers: Scene = (random) => {
  const [leafHue, petalHue, light] = [random(60, 190), random(0, 360), random(12, 40)];
  const blade = () =>
    `<path d="M${random(0, 1000)} ${random(0, 1150)}q${random(-30, 30)} -90 ${random(-70, 70)} -170" fill="none" stroke-width="${random(2, 8)}" stroke="${hsl(leafHue + random(-20, 20), 45, light + random(-8, 20))}"/>`;
  const flower = () => {
    const [petals, size, hue] = [Math.round(random(6, 16)), random(25, 150), petalHue + random(-50, 50)];
    const petal = (n: number) =>
      `<ellipse transform="rotate(${(n * 360) / petals + random(-6, 6)})" cx="${size * 0.55}" rx="${size / 2}" ry="${size / 6}" fill="${hsl(hue, 75, random(55, 82))}" stroke="#0004"/>`;
    return `<g transform="translate(${random(50, 950)} ${random(100, 900)})">${repeat(petals, petal)}<circle r="${size / 5}" fill="${hsl(40, 80, random(20, 55))}"/></g>`;
  };
  return `<rect width="1000" height="1000" fill="${hsl(leafHue, 40, light)}"/>${repeat(700, blade)}${repeat(random(7, 20), flower)}`;
};

const stones: Scene = (random) => {
  const hue = random(0, 360);
  const stone = (size: number) => {
    const shape = `rx="${size}" ry="${size * random(0.55, 0.9)}" transform="translate(${random(0, 1000)} ${random(0, 1000)}) rotate(${random(0, 180)})"`;
    return `<ellipse ${shape} fill="${hsl(hue + random(-45, 45), random(10, 50), random(20, 85))}"/><ellipse ${shape} fill="url(#round)"/>`;
  };
  return `<radialGradient id="round" fx=".3" fy=".3"><stop stop-color="#fff" stop-opacity=".35"/><stop offset="1" stop-opacity=".45"/></radialGradient>
    <rect width="1000" height="1000" fill="${hsl(hue, 25, random(20, 60))}"/>
    ${repeat(500, () => stone(random(6, 30)))}${repeat(random(10, 24), () => stone(random(50, 170)))}`;
};

export const scenes: readonly { readonly subject: string; readonly draw: Scene }[] = [
  { subject: "Ridge", draw: mountains },
  { subject: "Skyline", draw: city },
  { subject: "Meadow", draw: flowers },
  { subject: "Shingle", draw: stones },
];
