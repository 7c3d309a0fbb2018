import { createRequire } from "node:module";

type Entity = { readonly category: string; readonly domains: readonly string[] };

let categories: Map<string, string> | undefined;

function categoryOf(hostname: string): string | undefined {
  // The list has only public names, so a crawl of addresses and bare hosts need not load it.
  if (!/\.[a-z]+$/.test(hostname)) return undefined;
  categories ??= new Map(
    (createRequire(import.meta.url)("third-party-web/dist/entities-nostats.json") as Entity[]).flatMap(
      ({ category, domains }) => domains.map((domain): [string, string] => [domain.replace("*.", ""), category]),
    ),
  );
  for (let name = hostname; name.includes("."); name = name.slice(name.indexOf(".") + 1)) {
    const category = categories.get(name);
    if (category) return category;
  }
  return undefined;
}

export function isAdvertiser(hostname: string): boolean {
  return categoryOf(hostname) === "ad";
}

export function isTracker(hostname: string): boolean {
  return isAdvertiser(hostname) || categoryOf(hostname) === "analytics";
}
