import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { readBody } from "../../src/net/body.ts";
import { downloadFile } from "../../src/net/files/download.ts";
import { openNet, requestFor, serve } from "../net/harness.ts";
import { checksumOf, fileRequest, type Manner, MODIFIED, noise, scratch, sendFile } from "./support.ts";

vi.mock(import("../../src/net/retry.ts"), async (original) => ({ ...(await original()), backoffMs: () => 0 }));

const BYTES = noise("file", 700_000);
const holds = (dir: string, bytes: Buffer) => readFileSync(join(dir, "f")).equals(bytes);

test("whatever is cut or changed, and however ranges are answered, the server's bytes are saved", async () => {
  const net = openNet({ retries: 20 });
  const turn = fc.record({
    cutAt: fc.nat(400_000),
    change: fc.constantFrom("none", "none", "bytes", "size"),
    fails: fc.constantFrom(false, false, false, true),
    ranges: fc.constantFrom("honest", "ignored", "unconditional", "shifted", "short"),
  });
  const validators = fc.constantFrom("both", "etag", "date", "weak", "none");
  const property = fc.asyncProperty(fc.array(turn, { maxLength: 7 }), validators, async (turns, validators) => {
    // Versions differ only at their ends, so that nothing but the validator can tell them apart.
    let [bytes, version] = [BYTES, 0];
    const script = [...turns];
    const site = await serve((request, response) => {
      const { change = "none", fails, ...manner } = script.shift() ?? {};
      if (change !== "none") {
        const middle = BYTES.subarray(8, change === "size" ? 90_000 * ++version : (version++, bytes.length - 8));
        bytes = Buffer.concat([noise(version, 8), middle, noise(version, 8)]);
      }
      if (fails) response.writeHead(500).end("sorry");
      else sendFile(request, response, bytes, { ...manner, validators, modified: MODIFIED + version * 1000 });
    });
    const dir = scratch();
    const outcome = await downloadFile(net, fileRequest(`${site.origin}/f`, dir));
    expect(outcome).toMatchObject({ kind: "saved", sha256: checksumOf(bytes).hex });
    expect(holds(dir, bytes)).toBe(true);
    expect(readdirSync(dir)).toEqual(["f"]);
  });
  await fc.assert(property, { seed: 5, numRuns: 80 });
});

test("what is on the disk at any moment is enough to resume from", async () => {
  const site = await serve((request, response) => sendFile(request, response, BYTES));
  const [dir, afterCrash] = [scratch(), scratch()];
  const onProgress = (bytes: number) => bytes < 500_000 && cpSync(dir, afterCrash, { recursive: true });
  await downloadFile(openNet(), fileRequest(`${site.origin}/f`, dir, { onProgress }));
  await downloadFile(openNet(), fileRequest(`${site.origin}/f`, afterCrash));
  expect(site.requests[1]?.headers).toMatchObject({
    range: expect.stringMatching(/^bytes=\d{6}-$/),
    "if-range": expect.any(String),
  });
  expect(holds(afterCrash, BYTES)).toBe(true);
  expect(statSync(join(afterCrash, "f")).mtimeMs).toBe(MODIFIED);
});

test("a change that the validator misses is not spliced", async () => {
  const other = noise("other", BYTES.length);
  const site = await serve((request, response) =>
    site.requests.length === 1
      ? sendFile(request, response, BYTES, { cutAt: 5000 })
      : sendFile(request, response, other),
  );
  const dir = scratch();
  await downloadFile(openNet(), fileRequest(`${site.origin}/f`, dir));
  expect(holds(dir, other)).toBe(true);
});

test("a file stays packed under Content-Encoding, and robots.txt is asked only when it applies", async () => {
  const packed = gzipSync("tar");
  const site = await serve(({ url }, response) =>
    url === "/f"
      ? response.setHeader("content-encoding", "gzip").end(packed)
      : response.end("User-agent: *\nDisallow: /"),
  );
  const [net, dir] = [openNet({ ignoreRobots: false }), scratch()];
  await downloadFile(net, fileRequest(`${site.origin}/f`, dir));
  expect([holds(dir, packed), site.paths()]).toEqual([true, ["/f"]]);
  const obeying = await downloadFile(net, fileRequest(`${site.origin}/f`, dir, { robots: true }));
  expect(obeying).toMatchObject({ refusal: { reason: "robots" } });
});

test.for([
  [404, "not-found"],
  [500, "http-error"],
  [204, "http-error"],
  [200, "damaged"],
] as const)("an error page with status %i is never the file", async ([status, reason]) => {
  const site = await serve((_, response) => response.writeHead(status, { "content-type": "text/html" }).end("<h1>No"));
  const dir = scratch();
  const file = fileRequest(`${site.origin}/f`, dir, { listed: { size: { bytes: 5000, margin: 100 } } });
  expect(await downloadFile(openNet({ retries: 1 }), file)).toMatchObject({ kind: "failed", refusal: { reason } });
  expect(readdirSync(dir)).toEqual([]);
});

test.for<Manner>([{}, { validators: "date" }, { validators: "date", ranges: "ignored" }])(
  "only a changed file is fetched again, even one that became older: %j",
  async (manner) => {
    let modified = MODIFIED;
    const site = await serve((request, response) => sendFile(request, response, BYTES, { ...manner, modified }));
    const [net, file] = [openNet(), fileRequest(`${site.origin}/f`, scratch())];
    const first = await downloadFile(net, file);
    const have = first.kind === "saved" ? first.version : undefined;
    const kindWith = async (have: typeof file.have) => (await downloadFile(net, { ...file, have })).kind;
    expect(await kindWith(have)).toBe("unchanged");
    expect(await kindWith({ bytes: BYTES.length, modified })).toBe("unchanged");
    expect(await kindWith({ bytes: 5, modified })).toBe("saved");
    modified -= 5000;
    expect(await kindWith(have)).toBe("saved");
  },
);

test("a listed checksum decides", async () => {
  const site = await serve((request, response) => sendFile(request, response, BYTES));
  const dir = scratch();
  const against = (bytes: Buffer) =>
    downloadFile(openNet(), fileRequest(`${site.origin}/f`, dir, { checksum: checksumOf(bytes, "md5") }));
  expect(await against(noise(1, 9))).toMatchObject({ refusal: { reason: "damaged" } });
  expect(readdirSync(dir)).toEqual([]);
  expect(await against(BYTES)).toMatchObject({ kind: "saved" });
});

test.for([false, true])("a cut image goes on by range, or starts again if it changed (%s)", async (changes) => {
  const later = changes ? noise("later", BYTES.length) : BYTES;
  const site = await serve((request, response) => {
    if (site.requests.length === 1) sendFile(request, response, BYTES, { cutAt: 9000 });
    else sendFile(request, response, later, { ranges: "unconditional", modified: MODIFIED + (changes ? 1000 : 0) });
  });
  const body = await openNet({ retries: 1 }).fetch(requestFor(site.origin, { kind: "image" }), (it) => readBody(it, 0));
  expect(body?.equals(later)).toBe(true);
  expect(site.requests.map(({ headers }) => headers.range)).toEqual([
    undefined,
    "bytes=9000-",
    ...(changes ? [undefined] : []),
  ]);
});

test("the first byte, sent with status 200, does not replace the file", async () => {
  const site = await serve((request, response) => {
    if (!request.headers.range) sendFile(request, response, BYTES, { validators: "date" });
    else response.setHeader("content-range", `bytes 0-0/${BYTES.length}`).end(BYTES.subarray(0, 1));
  });
  const dir = scratch();
  const file = fileRequest(`${site.origin}/f`, dir, { have: { bytes: BYTES.length, modified: MODIFIED } });
  expect(await downloadFile(openNet(), file)).toMatchObject({ kind: "saved", bytes: BYTES.length });
  expect(holds(dir, BYTES)).toBe(true);
});

test.for([
  ["bytes 0-9/20", "failed"],
  ["bytes 10-19/20", "failed"],
  ["bytes 0-9/10", "saved"],
  ["Bytes 0-9/10", "saved"],
  ["bytes 0-9/*", "saved"],
])("a file that comes with status 200 and Content-Range: %s is %s", async ([range, kind]) => {
  const site = await serve((_, response) => response.setHeader("content-range", range!).end(BYTES.subarray(0, 10)));
  expect(await downloadFile(openNet(), fileRequest(`${site.origin}/f`, scratch()))).toMatchObject({ kind });
});
