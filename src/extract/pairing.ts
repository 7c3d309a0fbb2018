import { kinKey } from "./kinship.ts";
import { rank } from "./ranking.ts";
import { withoutStandIns } from "./stand-ins.ts";
import { type Mention, type Picture, ROLE, type Sighting } from "./types.ts";

type Group = { mentions: Mention[]; sightings: Sighting[]; partners: Set<Group>; suitors: number; into?: Group };

/** Elements whose click opens something, with the page that it opens, if any. */
type Openers = ReadonlyMap<number, string | undefined>;

/** More versions than this, on no better evidence than their names, are more likely a numbered series. */
const MAX_LOOSE = 5;

/** Turns all that a page says about images into its pictures, in the order that it first shows them. */
export function pairUp(all: readonly Sighting[], openers: Openers): Picture[] {
  const sightings = withoutStandIns(all);
  const byUrl = new Map<string, Group>();
  const groupOf = (url: string): Group =>
    rootOf(byUrl.getOrInsertComputed(url, () => ({ mentions: [], sightings: [], partners: new Set(), suitors: 0 })));
  for (const { same } of sightings) {
    for (const { url } of same) {
      const [group, other] = [groupOf(same[0]!.url), groupOf(url)];
      if (other !== group) other.into = group;
    }
  }

  const groups: Group[] = [];
  const add = (mention: Mention): void => {
    const group = groupOf(mention.url);
    if (group.mentions.push(mention) === 1) groups.push(group);
  };
  for (const sighting of sightings) {
    sighting.same.forEach(add);
    groupOf(sighting.same[0]!.url).sightings.push(sighting);
  }
  for (const { maybe } of sightings) maybe.forEach(add);
  const suggest = (group: Group, partner: Group): void => {
    if (partner === group || group.partners.has(partner) || partner.partners.has(group)) return;
    group.partners.add(partner);
    partner.suitors++;
  };
  for (const group of groups) {
    for (const { maybe } of group.sightings) for (const { url } of maybe) suggest(group, groupOf(url));
  }
  for (const [first, ...rest] of Map.groupBy(groups, ({ mentions }) => keyOf(mentions[0]!.url)).values()) {
    if (rest.length < MAX_LOOSE) for (const other of rest) suggest(first!, other);
  }

  const taken = new Set<Group>();
  const order = new Map(sightings.map((sighting, index) => [sighting, index]));
  const firstSeen = (group: Group): number =>
    group.sightings.reduce((least, sighting) => Math.min(least, order.get(sighting)!), sightings.length);
  const pictures = groups.map((group) => {
    const partners = [...group.partners].filter(({ suitors }) => suitors <= MAX_LOOSE).slice(0, MAX_LOOSE);
    // One that the page shows with a partner of its own is the next link of a chain, and keeps its own place.
    for (const partner of partners) if (partner.partners.size === 0) taken.add(partner);
    return { group, members: [group, ...partners], at: firstSeen(group) };
  });
  return pictures
    .filter(({ group }) => !taken.has(group))
    .toSorted((a, b) => a.at - b.at)
    .map(({ members }) => pictureOf(members, openers));
}

function keyOf(url: string): string {
  return url.startsWith("http") ? kinKey(url) : url;
}

function rootOf(group: Group): Group {
  let root = group;
  // Each step skips a link, so that a long chain is walked only once.
  while (root.into) {
    root.into = root.into.into ?? root.into;
    root = root.into;
  }
  return root;
}

function pictureOf(members: readonly Group[], openers: Openers): Picture {
  const sightings = members.flatMap((member) => member.sightings);
  const first = <Key extends keyof Sighting>(key: Key): Sighting[Key] | undefined =>
    sightings.find((sighting) => sighting[key])?.[key];
  // What the page shows as content anywhere is content. Metadata and code do not count: they name logos too.
  const displayed = sightings.filter(({ same, doubtful }) => !doubtful && same.some(({ shown }) => shown));
  const witnesses = displayed.filter(({ element }) => element !== undefined);
  const leadsToLarger = displayed.some(({ same, maybe }) => [...same, ...maybe].some(({ role }) => role === ROLE.link));
  const { mentions } = members[0]!;
  const isBare =
    members.length === 1 && mentions.every(({ url, role }) => url === mentions[0]!.url || role <= ROLE.srcset);
  const isFurniture = !leadsToLarger && witnesses.every(({ furniture }) => furniture);
  return {
    sets: members.map(({ mentions }) => rank(mentions)),
    link: first("link") ?? sightings.map(({ element = -1 }) => openers.get(element)).find(Boolean),
    opens: (isBare && sightings.some(({ element = -1 }) => openers.has(element))) || undefined,
    main: first("main"),
    doubtful: sightings.every(({ doubtful }) => doubtful) || undefined,
    furniture: isFurniture ? (witnesses[0]?.furniture ?? first("furniture")) : undefined,
    alt: first("alt"),
    title: first("title"),
    caption: first("caption"),
    licence: first("licence"),
    credit: first("credit"),
    date: first("date"),
    referrerPolicy: first("referrerPolicy"),
  };
}
