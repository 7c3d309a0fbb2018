import { type Candidate, type Mention, ROLE } from "./types.ts";

/** Up to this size, a hint means a thumbnail. */
const SMALL = 800;
/** Comparing with all would take quadratic time, and a spare that is missed costs only a download. */
const MAX_LEADERS = 16;

/** Orders the versions of one picture, and marks as spares those that another one surely beats. */
export function rank(mentions: readonly Mention[]): Candidate[] {
  const byUrl = new Map<string, Mention>();
  for (const mention of mentions) {
    const known = byUrl.get(mention.url);
    byUrl.set(mention.url, known ? combine(known, mention) : mention);
  }
  const versions = [...byUrl.values()].toSorted(
    (a, b) =>
      (a.area && b.area ? b.area - a.area : promise(b) - promise(a)) || isCopy(a) - isCopy(b) || b.role - a.role,
  );
  const leaders: Mention[] = [];
  const candidates = versions.map((version) => {
    const spare = leaders.some((leader) => beats(leader, version));
    if (!spare && leaders.length < MAX_LEADERS) leaders.push(version);
    return { url: version.url, spare, shown: version.shown === true, linked: version.role === ROLE.link || undefined };
  });
  return candidates.toSorted((a, b) => Number(a.spare) - Number(b.spare));
}

function combine(a: Mention, b: Mention): Mention {
  const sized = b.stated || (!a.stated && (b.size ?? 0) > (a.size ?? 0)) ? b : a;
  // A thumbnail that a data attribute also names is still the thumbnail.
  const role = a.role === ROLE.link || b.role === ROLE.link ? ROLE.link : a.shown ? a.role : b.shown ? b.role : a.role;
  return { ...sized, role, shown: a.shown || b.shown };
}

/** A URL that says nothing of its size is often the original, unless it is only what the page displays. */
function promise({ size, role }: Mention): number {
  return size ?? (role >= ROLE.attribute ? 5000 : SMALL + 1);
}

function isCopy({ url }: Mention): number {
  return Number(/[.=_](?:webp|avif)\b/i.test(url.slice(0, 2048)));
}

function beats(leader: Mention, other: Mention): boolean {
  if (leader.stated && other.stated) return true;
  if (other.size !== undefined && other.size <= SMALL && other.role < ROLE.link) return true;
  if (other.role > leader.role) return false;
  if (other.size === undefined) return other.role < leader.role && leader.role >= ROLE.attribute;
  return leader.size === undefined ? other.role < leader.role : leader.size > other.size;
}
