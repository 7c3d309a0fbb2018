import { expect, test } from "vitest";
import { settingsFor } from "../../src/settings/for-host.ts";
import { resolveSettings, type Options } from "../../src/settings/resolve.ts";

const resolve = (options: object) => resolveSettings("crawl", options as Options);

test("the defaults are the documented ones", () => {
  const settings = resolve({});
  expect(settings).toMatchObject({ minArea: 4096, frequency: 0.25, perHost: 6, timeout: 30, retries: 3, maxVisits: 0 });
  expect(settings.types).not.toContain("svg");
  expect(settings.depth).toBeUndefined();
});

test.for([
  [{ timelimit: "90" }, { timelimit: 90 }],
  [{ timelimit: "1.5h" }, { timelimit: 5400 }],
  [{ frequency: "500ms" }, { frequency: 0.5 }],
  [
    { minBytes: "10k", maxBytes: "10MiB" },
    { minBytes: 10_000, maxBytes: 10_485_760 },
  ],
  [{ limitRate: "2 MB/s" }, { limitRate: 2e6 }],
  [{ area: "2MP" }, { minArea: 2e6 }],
  [{ minWidth: 10 }, { minArea: 0 }],
  [{ maxWidth: 32, maxHeight: 32 }, { minArea: 0 }],
  [{ types: "JPG, .png,image/svg" }, { types: ["jpeg", "png", "svg"] }],
  [{ aspect: "1:2-2:1" }, { aspect: { min: 0.5, max: 2 } }],
  [{ name: "{site}\\{name}" }, { name: "{site}/{name}.{ext}" }],
  [{ header: { "X-Key": "a" } }, { header: ["X-Key: a"] }],
  [{ exclude: "(?i)\\.webp$" }, { exclude: ["(?i)\\.webp$"] }],
] as const)("%j is read, and survives being stored and read again", ([options, expected]) => {
  const settings = resolve(options);
  expect(settings).toMatchObject(expected);
  expect(resolve(JSON.parse(JSON.stringify(settings)) as object)).toEqual(settings);
});

test.for([
  [{ minWdith: 1 }, "Did you mean minWidth?"],
  [{ timelimit: "1h foo" }, "--timelimit takes seconds"],
  [{ maxVisits: -1 }, "a whole number"],
  [{ maxVisits: 1.5 }, "a whole number"],
  [{ minWidth: "1,200" }, "a whole number of pixels"],
  [{ perHost: 0 }, "must be from 1"],
  [{ render: "allways" }, "Did you mean always?"],
  [{ aspect: "16:9-4:3" }, "a rising range"],
  [{ include: "*.jpg" }, "not a glob"],
  [{ name: "../{name}" }, "leads out of"],
  [{ name: "{nmae}" }, "Did you mean {name}?"],
  [{ name: "{name}.jpg" }, "wrong extension"],
  [{ header: "Authorization:" }, "in quotes"],
  [{ header: "X-Key: a\r\nHost: b" }, "one line"],
  [{ within: "div[class" }, "a CSS selector"],
  [{ hosts: { "https://example.com": {} } }, "not a host"],
] as const)("%j is refused", ([options, message]) => {
  expect(() => resolve(options)).toThrow(message);
});

test("a host's section covers its subdomains, and the most specific one wins", () => {
  const settings = resolve({ hosts: { "Example.com": { frequency: 1 }, "img.example.com": { frequency: 2 } } });
  const hosts = ["www.example.com", "img.example.com", "notexample.com"];
  expect(hosts.map((host) => settingsFor(settings, new URL(`https://${host}`)).frequency)).toEqual([1, 2, 0.25]);
});
