import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { parseRobots } from "../../src/net/robots-file.ts";
import { refusalsIn } from "../../src/net/robots-tags.ts";
import { awkwardText, RUNS, slowestOn } from "../support/properties.ts";
import { hasTestdata, NO_TESTDATA, robotsCases } from "../support/testdata.ts";
import { answerOk, get, LOOPBACK, NEVER, openNet, refusalOf, serve } from "./harness.ts";

const OBEY = { ignoreRobots: false };
const serveRobots = (text: string, status = 200) =>
  serve(({ url }, response) => (url === "/robots.txt" ? response.writeHead(status).end(text) : response.end("ok")));
const allows = (text: string, url: string, agent = "bowerbird/1.0") =>
  parseRobots(text, new URL(url), agent).objectionTo(new URL(url)) === undefined;

test("every standard case of Google's and RFC 9309's is decided rightly", ({ skip }) => {
  skip(!hasTestdata, NO_TESTDATA);
  const cases = robotsCases().filter(({ level }) => level === "standard");
  expect(cases.length).toBeGreaterThan(100);
  expect(cases.filter(({ robots, url, agent, allowed }) => allows(robots, url, agent) !== allowed)).toEqual([]);
});

test.each([
  ["Mozilla/5.0 (compatible; bowerbird/1.0)", "bowerbird"],
  ["Mozilla/5.0 (compatible; MyBot/2)", "mybot"],
  ["MyBot/2", "bowerbird"],
])("as %s we obey the group for %s", (agent, name) => {
  expect(allows(`User-agent: ${name}\nDisallow: /\nUser-agent: *\nAllow: /`, "http://a.example/x", agent)).toBe(false);
});

test("a URL is forbidden by a rule that spells it out", async () => {
  const property = fc.property(awkwardText, (text) => {
    const url = new URL(`http://a.example/x${text}`);
    const rule = url.href.slice(url.origin.length).split("#")[0]?.replace(/\$$/, "%24");
    expect(allows(`User-agent: *\nDisallow: ${rule}`, url.href)).toBe(false);
  });
  await fc.assert(property, RUNS);
});

test("long repetitive files and tags are read in linear time", () => {
  const read = (text: string) => {
    allows(`User-agent: *\nDisallow: /${text}\n${text}`, "http://a.example/a");
    refusalsIn([text], "bowerbird");
  };
  expect(slowestOn(["a", " ", "%41", "é", "*", "a,", "\nuser-agent: *", "\nallow: /a"], read)).toBeLessThan(1000);
}, 20_000);

test("rules that would take minutes to match forbid the URL at once", () => {
  const text = `User-agent: *\nDisallow: /${"*a".repeat(200_000)}b`;
  expect(allows(text, `http://a.example/${"a".repeat(30_000)}`)).toBe(false);
  expect(allows(text, "http://a.example/aaa")).toBe(true);
});

test("one fetch serves all who wait, and a refusal quotes its rule", async () => {
  const site = await serveRobots("User-agent: *\nDisallow: /private # keep out");
  const net = openNet({ ...OBEY, perHost: 1 });
  const url = `${site.origin}/private/a`;
  const [page, image, script] = await Promise.all(
    (["page", "image", "subresource"] as const).map((kind) => refusalOf(get(net, url, { kind }))),
  );
  expect(page).toEqual({ reason: "robots", detail: expect.stringMatching(/"Disallow: \/private".*--ignore-robots/) });
  expect([image, script]).toEqual([page, undefined]);
  expect(site.paths().toSorted()).toEqual(["/private/a", "/robots.txt"]);
});

test("the first to ask can give up without failing the others", async () => {
  const site = await serve((_, response) => setTimeout(() => response.end("ok"), 50));
  const net = openNet(OBEY);
  const outcomes = [get(net, site.origin, { signal: AbortSignal.timeout(5) }), get(net, site.origin)];
  expect(await Promise.allSettled(outcomes)).toMatchObject([{ status: "rejected" }, { value: { text: "ok" } }]);
});

test("a redirect's target is held to its own host's rules", async () => {
  const closed = await serveRobots("User-agent: *\nDisallow: /");
  const open = await serve(({ url }, response) =>
    response.writeHead(url === "/" ? 302 : 404, { location: `${closed.origin}/a` }).end(),
  );
  expect((await refusalOf(get(openNet(OBEY), open.origin)))?.reason).toBe("robots");
  expect(closed.paths()).toEqual(["/robots.txt"]);
});

test("a robots.txt that redirects speaks for the host that was asked, and one that loops for none", async () => {
  const rules = await serveRobots("User-agent: *\nDisallow: /a");
  const redirectingTo = (location: string) =>
    serve(({ url }, response) => response.writeHead(url === "/a" ? 200 : 301, { location }).end());
  const [moved, looping] = [await redirectingTo(`${rules.origin}/robots.txt`), await redirectingTo("/robots.txt")];
  expect((await refusalOf(get(openNet(OBEY), `${moved.origin}/a`)))?.reason).toBe("robots");
  expect((await get(openNet(OBEY), `${looping.origin}/a`)).status).toBe(200);
});

test.each([
  [404, undefined],
  [403, undefined],
  [503, "robots-unreachable"],
])("a robots.txt that answers %i gives %s", async (status, reason) => {
  const site = await serveRobots("User-agent: *\nDisallow: /", status);
  expect((await refusalOf(get(openNet(OBEY), site.origin)))?.reason).toBe(reason);
});

test("a failure is soon forgotten, and rules after a day, unless they cannot be had anew", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  let rules: string | undefined;
  const site = await serve(({ socket }, response) => (rules === undefined ? socket.destroy() : response.end(rules)));
  const net = openNet(OBEY);
  const reasonAfter = async (seconds: number, text?: string) => {
    vi.setSystemTime(Date.now() + seconds * 1000);
    rules = text;
    return (await refusalOf(get(net, site.origin)))?.reason;
  };
  expect(await reasonAfter(0)).toBe("robots-unreachable");
  expect(await reasonAfter(11, "User-agent: *\nDisallow: /")).toBe("robots");
  expect(await reasonAfter(3600, "")).toBe("robots");
  expect(await reasonAfter(86_400)).toBe("robots");
  expect(await reasonAfter(11, "")).toBeUndefined();
});

test("the first 500 KiB of a huge file count", async () => {
  const site = await serveRobots(`User-agent: *\n#${"x".repeat(500_000)}\nDisallow: /\n#${"x".repeat(2e6)}`);
  expect((await refusalOf(get(openNet(OBEY), site.origin)))?.reason).toBe("robots");
});

test.each([
  ["User-agent: *\nCrawl-delay: 2.5", 2.5],
  ["User-agent: *\nCrawl-delay: 86400", 60],
  ["User-agent: *\nCrawl-delay: -1", 0.25],
  ["User-agent: other\nCrawl-delay: 9\nUser-agent: *\nDisallow:", 0.25],
])("%j spaces pages by %d s", async (text, pageDelay) => {
  const site = await serveRobots(`${text}\nSitemap: /map.xml`);
  const rules = await openNet(OBEY).hostRules(new URL(site.origin), LOOPBACK, NEVER);
  expect(rules).toEqual({ pageDelay, sitemaps: [`${site.origin}/map.xml`] });
});

test("a host whose robots.txt is ignored is not asked for it", async () => {
  const site = await serve(answerOk);
  const net = openNet({ ...OBEY, hosts: { "mine.example": { ignoreRobots: true, frequency: 3 } } });
  const url = new URL(`http://mine.example:${site.port}/`);
  await get(net, url.href);
  expect((await net.hostRules(url, LOOPBACK, NEVER)).pageDelay).toBe(3);
  expect(site.paths()).toEqual(["/"]);
});

test.each([
  [["noindex, NOFOLLOW"], true, false],
  [["none"], true, false],
  [["index noai"], false, true],
  [["googlebot: noindex, nofollow", "noimageindex"], false, true],
  [["otherbot: nofollow, BowerBird: noimageai"], false, true],
  [["max-image-preview: none"], false, false],
  [["max-snippet:-1, nofollow"], true, false],
  [["unavailable_after: Sunday, 01-Sep-24 01:00:00 PDT, noai"], false, true],
])("the robots tags %j", (values, noFollow, noImages) => {
  expect(refusalsIn(values, "bowerbird/1.0")).toEqual({ noFollow, noImages });
});
