// Every parser of page text, as the property tests and bench/fuzz call it.
import { namesRequiredBy } from "../../src/extract/css.ts";
import { Extractor } from "../../src/extract/extractor.ts";
import { isFeed, readFeed } from "../../src/extract/feeds.ts";
import { parseHtml } from "../../src/extract/html.ts";
import { areKin, sizeHint, sizeHintOfName } from "../../src/extract/kinship.ts";
import { originalGuesser } from "../../src/extract/originals/guess.ts";
import { patternOf } from "../../src/extract/originals/patterns.ts";
import type { Findings } from "../../src/extract/types.ts";
import { decidesByAddress, shapesOf, traitsOf } from "../../src/pages/traits.ts";
import { carriesActionToken, folderShape, namesAction, withoutSignature } from "../../src/urls/kinds.ts";
import { pageKey } from "../../src/urls/page-key.ts";
import { scopeOf } from "../../src/urls/scope.ts";
import { isTracker } from "../../src/urls/third-parties.ts";

export const PAGE = "https://a.example/album/moor";

export function findingsOf(html: string): Findings {
  const extractor = new Extractor(PAGE);
  extractor.reader().read(parseHtml(html));
  return extractor.findings();
}

export function findingsOfFeed(xml: string): Findings {
  const extractor = new Extractor(PAGE);
  const { elements, markup } = readFeed(xml, PAGE);
  extractor.reader().read(elements);
  for (const text of markup) extractor.readResponse(text);
  return extractor.findings();
}

export function behaviourOf(html: string) {
  const elements = parseHtml(html);
  const traits = traitsOf(elements, PAGE);
  return { ...traits, shapes: shapesOf(elements), byAddress: traits.inlineCode.some(decidesByAddress) };
}

const guess = originalGuesser([]);

export function readingsOf(href: string) {
  const url = new URL(href);
  return [
    [pageKey(href), folderShape(href), withoutSignature(href), namesAction(url), carriesActionToken(url)],
    [scopeOf("auto", url).covers(url, true), isTracker(url.hostname), guess(href), patternOf(href, `${href}_l.jpg`)],
    [areKin(href, PAGE), sizeHint(href)],
  ];
}

export function readingsOfText(text: string) {
  return [isFeed(text), namesRequiredBy(text), sizeHintOfName(text)];
}
