import type { NewPage, Seed } from "../collection/types.ts";
import { SITE_ICON } from "../extract/furniture.ts";
import type { Findings } from "../extract/types.ts";
import type { Reason } from "../reasons.ts";
import { balanceOf } from "../settings/balance.ts";
import type { WanderSettings } from "../settings/types.ts";
import { isAdvertiser } from "../urls/third-parties.ts";
import { oddsOf, randomFrom } from "./odds.ts";
import { offersOf } from "./offers.ts";
import { paceOf } from "./pace.ts";
import { seedScope } from "./seed-scope.ts";
import type { Strategy, StrategyContext } from "./types.ts";

const SEED_WEIGHT = 10;
const STEP = { role: "step", rank: 6 };
const ADULT_RATING = /adult|mature|restricted|\brta-5042/i;

/** A weighted random walk, one page or picture at a time. */
export function wanderStrategy(context: StrategyContext): Strategy {
  const { rulesOut, seeds, isAllowedHost } = context;
  const settings = context.settings as WanderSettings;
  const isConfined = settings.onlySeedHosts || settings.allowHosts.length > 0;
  const hostsOf = ({ url, landing }: Seed): string[] => [url, landing ?? url].map((each) => hostOf(new URL(each)));
  const seedHosts = new Set(isConfined ? seeds.flatMap(hostsOf) : []);
  const random = randomFrom(settings.randomSeed);

  const rulesFor = (seed: Seed) => {
    const scope = seedScope(settings, seed);
    if (isConfined) for (const host of hostsOf(seed)) seedHosts.add(host);
    return (url: URL, pages: boolean, narrows: boolean): Reason | undefined => {
      if (!scope.covers(url, pages)) return "out-of-scope";
      if (isConfined && !seedHosts.has(hostOf(url)) && !isAllowedHost(url.hostname)) return "host-not-allowed";
      return rulesOut(url, narrows);
    };
  };

  return {
    needsWholePage: true,
    keepsUnreadable: settings.keepUnreadable,
    walk: { random, odds: oddsOf(balanceOf(settings.balance)), pace: paceOf(settings) },
    weightOf: ({ weight }) => weight ?? SEED_WEIGHT,

    describe(seed) {
      if (!isConfined) return seedScope(settings, seed).description;
      return `the targets' hosts${settings.allowHosts.length > 0 ? ", and those of --allow-hosts" : ""}`;
    },

    followsRedirect: (page, to, seed) => page.role === "seed" || rulesFor(seed)(to, true, false) === undefined,

    refuses({ findings }) {
      const label = settings.allowAdult ? undefined : adultLabelOf(findings);
      return label === undefined ? undefined : { reason: "adult", detail: `it rates itself "${label.slice(0, 60)}"` };
    },

    plan(page, { findings, way }, seed) {
      if (page.role === "offer") return { links: [], pictures: [], offers: offersOf(findings.pictures) };
      const ruleOn = rulesFor(seed);
      const links = findings.links.flatMap((link): NewPage | [] => {
        const url = new URL(link.url);
        if (link.advert || isAdvertiser(url.hostname) || (link.kind === "feed" && !settings.sitemap)) return [];
        const depth = page.depth + (link.kind === "frame" || link.kind === "redirect" ? 0 : 1);
        const leftOut =
          ruleOn(url, link.pages, true) ?? (depth > (settings.depth ?? Infinity) ? "too-deep" : undefined);
        const routed = way === "lean" || way === "reference";
        return { ...STEP, url: link.url, depth, wraps: link.wrapsImage, routed, leftOut };
      });
      // A site's icons would count as pictures that wait, and each would cost a sleep.
      const pictures = findings.pictures.filter(({ furniture }) => settings.keepFurniture || furniture !== SITE_ICON);
      return { links, pictures, offers: [] };
    },
  };
}

function hostOf({ host }: URL): string {
  return host.replace(/^www\./, "");
}

function adultLabelOf({ meta }: Findings): string | undefined {
  const age = meta["og:restrictions:age"]?.find((least) => Number.parseInt(least) >= 18);
  return meta.rating?.find((rating) => ADULT_RATING.test(rating)) ?? age;
}
