import type { LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { expect, onTestFinished, test, vi } from "vitest";
import { guardedLookup, kindOfAddress, reachOf } from "../../src/net/address-guard.ts";
import { answerOk, get, LOOPBACK, openNet, PUBLIC, refusalOf, serve } from "./harness.ts";

// Addresses off this machine appear only as text to classify. Nothing here connects to one.
const resolvingTo =
  (...addresses: string[]): LookupFunction =>
  (_name, _options, answer) =>
    answer(
      null,
      addresses.map((address) => ({ address, family: address.includes(":") ? 6 : 4 })),
    );

test.each(
  Object.entries({
    public: ["93.184.216.34", "2606:2800:220:1::1", "::ffff:93.184.216.34", "64:ff9b::5db8:d822"],
    loopback: ["127.0.0.1", "127.9.9.9", "0.0.0.0", "::1", "::", "::ffff:7f00:1"],
    private: [
      "10.0.0.1",
      "172.16.0.1",
      "192.168.1.1",
      "169.254.0.9",
      "100.64.0.1",
      "224.0.0.1",
      "255.255.255.255",
      "fd00::1",
      "fe80::1%eth0",
      "::7f00:1",
      "::ffff:10.0.0.1",
      "64:ff9b::a00:1",
      "2002:7f00:1::",
    ],
  }),
)("%s addresses are known as such", (kind, addresses) => {
  expect(addresses.filter((address) => kindOfAddress(address) !== kind)).toEqual([]);
});

test.each([
  ["http://localhost:8000/", [], true, []],
  ["http://[::1]/", [], true, []],
  ["http://dev.example/", ["127.0.0.1"], true, []],
  ["http://nas.example/", ["192.168.1.5"], false, ["nas.example"]],
  ["http://192.168.1.5/", [], false, ["192.168.1.5"]],
  ["http://both.example/", ["127.0.0.1", "93.184.216.34"], false, []],
  ["http://unknown.example/", [], false, []],
])("naming %s opens only what it is", async (target, addresses, loopback, privateHosts) => {
  const net = openNet({}, { lookup: resolvingTo(...addresses) });
  expect(await net.admit(new URL(target))).toEqual({ target, loopback, privateHosts });
});

test("a private target opens that host and no other", () => {
  const access = { ...PUBLIC, privateHosts: ["nas.example"] };
  expect(reachOf(new URL("http://nas.example:81/"), access, false)).toBe("private");
  expect(reachOf(new URL("http://router.example/"), access, false)).toBe("public");
});

test("a socket is offered only those of a name's addresses that are within reach", async () => {
  const lookup = guardedLookup(resolvingTo("10.0.0.1", "127.0.0.1"), "loopback");
  const offered = await new Promise((resolve) => lookup("a.example", { all: true }, (_, all) => resolve(all)));
  expect(offered).toEqual([{ address: "127.0.0.1", family: 4 }]);
});

test.each(["127.0.0.1", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]", "localhost", "a.localhost", "evil.example"])(
  "a public seed cannot reach this machine as %s",
  async (host) => {
    const site = await serve(answerOk);
    const net = openNet({ ignoreRobots: false, retries: 3 });
    for (const scheme of ["http", "https"]) {
      for (const kind of ["page", "image", "subresource"] as const) {
        const refusal = await refusalOf(get(net, `${scheme}://${host}:${site.port}/`, { access: PUBLIC, kind }));
        expect(refusal).toEqual({ reason: "private-address", detail: expect.stringContaining("--allow-private") });
      }
    }
    expect(site.connections).toBe(0);
  },
);

test("a name that was public when admitted is refused once it points here", async () => {
  const site = await serve(answerOk);
  let asked = 0;
  const net = openNet({}, { lookup: (...query) => resolvingTo(asked++ ? "127.0.0.1" : "93.184.216.34")(...query) });
  const url = `http://rebind.example:${site.port}/`;
  const access = await net.admit(new URL(url));
  expect((await refusalOf(get(net, url, { access })))?.reason).toBe("private-address");
  expect(site.connections).toBe(0);
});

test("what one seed opened is not lent to another, nor is its refusal", async () => {
  const site = await serve(answerOk);
  const net = openNet({ ignoreRobots: false });
  expect((await refusalOf(get(net, site.origin, { access: PUBLIC })))?.reason).toBe("private-address");
  expect((await get(net, site.origin, { access: LOOPBACK })).text).toBe("ok");
  const again = get(net, site.origin, { access: PUBLIC, kind: "subresource" });
  expect((await refusalOf(again))?.reason).toBe("private-address");
  expect(site.paths()).toEqual(["/robots.txt", "/"]);
});

test("--allow-private lifts the guard", async () => {
  const site = await serve(answerOk);
  expect((await get(openNet({ allowPrivate: true }), site.origin, { access: PUBLIC })).text).toBe("ok");
});

test("a public site cannot redirect us to this machine", async () => {
  // 127.0.0.1 stands in for the public site, and ::1 is still this machine.
  const { process: real } = ipaddr;
  const standIn = vi
    .spyOn(ipaddr, "process")
    .mockImplementation((ip) => real.call(ipaddr, ip === "127.0.0.1" ? "93.184.216.34" : ip));
  onTestFinished(() => standIn.mockRestore());
  const site = await serve((_, response) => response.writeHead(302, { location: `http://[::1]:${site.port}/` }).end());
  const refusal = await refusalOf(get(openNet(), site.origin, { access: PUBLIC }));
  expect(refusal).toEqual({ reason: "private-address", detail: expect.stringContaining("::1 is a loopback") });
  expect(site.paths()).toEqual(["/"]);
});
