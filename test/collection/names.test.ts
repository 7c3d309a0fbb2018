import * as fc from "fast-check";
import { expect, test } from "vitest";
import { nameFor, pathKey, withSuffix, type NameFacts } from "../../src/collection/names.ts";
import { awkwardText, awkwardUrl, REPEATED_UNITS, RUNS, slowestOn } from "../support/properties.ts";

const DEFAULT = "{site}/{page}/{name}.{ext}";
const FACTS: NameFacts = {
  pageUrl: "https://a.example/trips/moor.html",
  imageUrl: "https://cdn.example:8443/i/2020/oak.png",
  type: "jpeg",
  index: 7,
  total: 12,
  sha256: "0123456789abcdef".repeat(4),
  width: 900,
  height: 600,
};
const name = (facts: Partial<NameFacts>, template = DEFAULT) => nameFor(template, { ...FACTS, ...facts });
const at = (path: string) => new URL(path, "https://a.example").href;

test.for([
  [DEFAULT, "a.example/trips/moor/oak.jpg"],
  ["{host}/{path}/{name}.{ext}", "cdn.example_8443/i/2020/oak.jpg"],
  ["{path}.{ext}", "i/2020/oak.jpg"],
  ["{ext}/{page}-{index}-{width}x{height}.{ext}", "jpg/trips-moor-007-900x600.jpg"],
  ["{sha256}.{ext}", `${FACTS.sha256}.jpg`],
] as const)("%s gives %s", ([template, path]) => {
  expect(name({}, template)).toBe(path);
});

test.for([
  ["/", ""],
  ["/moor/index.html", "moor/"],
  ["/moor/page/2/", "moor/"],
  ["/moor/page-2.html#top", "moor/"],
  ["/moor?page=2&utm_source=x&token=hush", "moor/"],
  ["/album.php?id=3&page=2", "album-id-3/"],
  ["/album.php?id=4", "album-id-4/"],
  ["/?page=about", "page-about/"],
  ["/app#/albums/3?page=2", "app/albums/3/"],
  ["/wiki/oak.jpg", "wiki/oak_jpg/"],
  ["/etc.../aux/", "etc/aux_/"],
] as const)("the page %s is the folder %s", ([page, folder]) => {
  expect(name({ pageUrl: at(page) })).toBe(`a.example/${folder}oak.jpg`);
});

test.for<[Partial<NameFacts>, string]>([
  [{ imageUrl: at("/oak.jpg.webp?v=2") }, "oak"],
  [{ imageUrl: at("/CON.jpg") }, "CON_"],
  [{ imageUrl: at("/image.php?id=7&w=900") }, "image-id-7"],
  [{ imageUrl: at("/_next/image?url=%2Fi%2Fold%2520oak.jpg&w=900") }, "old oak"],
  [{ imageUrl: at("/Oak.png/revision/latest") }, "Oak"],
  [{ imageUrl: at("/%8E%CA%90%5E.jpg"), encoding: "Shift_JIS" }, "写真"],
  [{ imageUrl: at("/写真.jpg"), encoding: "Shift_JIS" }, "写真"],
  [{ imageUrl: at("/a%E2%80%AEgnp%00.jpg") }, "agnp"],
  [{ imageUrl: at("/get/7"), contentDisposition: 'attachment; filename="../../Ã©.png"' }, "é"],
  [{ imageUrl: at("/get/7"), contentDisposition: "inline; filename*=UTF-8''%E5%86%99.png" }, "写"],
  [{ imageUrl: "data:image/png;base64,AAAA" }, "0123456789abcdef"],
  [{ imageUrl: "blob:https://a.example/9f12" }, "0123456789abcdef"],
])("%j is named %s", ([facts, stem]) => {
  expect(name(facts, "{name}.{ext}")).toBe(`${stem}.jpg`);
});

test("long names are cut between characters, stay apart, and share their album's folder", () => {
  const pageUrl = at(`/${"long-album/".repeat(20)}`);
  const paths = ["一", "二"].map((last) => name({ pageUrl, imageUrl: at(`/${"写".repeat(111)}${last}.jpg`) }));
  expect(paths[0]).toMatch(/\/写+-[\da-f]{8}\.jpg$/);
  expect(paths[0]).not.toBe(paths[1]);
  expect(paths[0]?.startsWith(name({ pageUrl }).replace("oak.jpg", ""))).toBe(true);
});

test("a suffix goes before the extension", () => {
  expect(withSuffix("a.example/oak.v1.jpg", "2")).toBe("a.example/oak.v1-2.jpg");
});

test("paths that a disk confuses have one key", () => {
  expect(pathKey("Straße/E\u0301Σ.JPG")).toBe(pathKey("STRASSE/éς.jpg"));
  expect(pathKey("a/e.jpg")).not.toBe(pathKey("a/é.jpg"));
});

test("whatever a site sends, the path is portable and inside the folder", async () => {
  const template = fc.constantFrom(DEFAULT, "{page}/{path}/{name}.{ext}", "{name}/{page}{name}.{ext}", "{path}.{ext}");
  await fc.assert(
    fc.property(template, awkwardUrl, awkwardUrl, awkwardText, (chosen, pageUrl, imageUrl, text) => {
      const plain = name({ pageUrl, imageUrl, contentDisposition: `inline; filename="${text}"` }, chosen);
      for (const path of [plain, withSuffix(plain, FACTS.sha256)]) {
        expect(path.length).toBeLessThan(180);
        expect(path.isWellFormed()).toBe(true);
        expect(path).toMatch(/\.jpg$/);
        expect(path).not.toMatch(/[<>:"\\|?*\p{Cc}\p{Cf}]|\.(?:jpg|png|webp)\//iu);
        for (const part of path.split("/")) {
          expect(Buffer.byteLength(part)).toBeLessThanOrEqual(255);
          expect(part).not.toMatch(/^$|^[. ]|[. ]$|^(?:con|nul)(?:\.|$)/i);
        }
      }
    }),
    { ...RUNS, numRuns: 2000 },
  );
});

test("long repetitive input costs little", () => {
  const work = (text: string) =>
    name({ pageUrl: at(`/${text}x?${text}`), imageUrl: at(`/${text}x`), contentDisposition: `a; filename=${text}` });
  expect(slowestOn(REPEATED_UNITS, work)).toBeLessThan(250);
});
