import { hash } from "node:crypto";
import { join } from "node:path";
import { start } from "../support/cli.ts";
import { filesIn, sha256, tempDir } from "../support/folder.ts";
import { images, links, page, thumbnail } from "../support/markup.ts";
import { photo, range } from "../support/photos.ts";
import { type Reply, serve } from "../support/site.ts";

export type Command = "crawl" | "gallery" | "wander" | "mirror";
export type Plan = { command: Command; seed: number; albums: number; kills: number };

type Bodies = Map<string, string | Buffer>;

const FLAGS: Record<Command, string[]> = {
  crawl: ["--frequency", "0"],
  gallery: ["--frequency", "0", "--min-embedded-bytes", "0"],
  wander: ["--frequency", "0", "--wait", "0", "--max-errors", "0"],
  mirror: [],
};

/** Albums with a duplicate, a linked original, a detail page, and a thumbnail that only a later page outdoes. */
async function albumSite(albums: number): Promise<Bodies> {
  const bodies: Bodies = new Map();
  const shared = await photo("shared", 300);
  bodies.set(
    "/",
    page(
      range(albums)
        .map((n) => thumbnail(`/album/${n}/t1.jpg`, `/album/${n}/`))
        .join(""),
    ),
  );
  for (const n of range(albums)) {
    const at = (name: string) => `/album/${n}/${name}`;
    const shown = images(at("plain.jpg"), at("copy.jpg"), at("early.jpg"));
    const thumbnails = thumbnail(at("t1.jpg"), at("linked.jpg")) + thumbnail(at("t2.jpg"), at("detail"));
    bodies.set(at(""), page(shown + thumbnails + links(at("more"))));
    bodies.set(at("detail"), page(images(at("behind.jpg"))));
    bodies.set(at("more"), page(images(at("late.jpg"))));
    bodies.set(at("copy.jpg"), shared);
    const sizes = { plain: ["a", 300], early: ["b", 180], late: ["b", 540], t1: ["c", 150], linked: ["c", 450] };
    for (const [name, [subject, width]] of Object.entries({ ...sizes, t2: ["d", 150], behind: ["d", 450] }))
      bodies.set(at(`${name}.jpg`), await photo(`${subject}${n}`, Number(width)));
  }
  return bodies;
}

/** Listings of small files, and in each folder one that takes several writes. */
function fileTree(folders: number): Bodies {
  const listing = (names: string[]) => `<pre>${names.map((name) => `<a href="${name}">${name}</a>`).join("\n")}</pre>`;
  const bodies: Bodies = new Map([["/", listing(range(folders).map((n) => `d${n}/`))]]);
  for (const n of range(folders)) {
    const names = range(10).map((file) => `f${file}.bin`);
    bodies.set(`/d${n}/`, listing(names));
    for (const name of names) {
      const outputLength = name === "f1.bin" ? 700_000 : 3000;
      bodies.set(`/d${n}/${name}`, hash("shake128", `${n} ${name}`, { outputEncoding: "buffer", outputLength }));
    }
  }
  return bodies;
}

/**
 * Runs a command once in peace, and then again while the server fails one request in ten and the process is killed
 * `kills` times, each a random number of requests and milliseconds after its start.
 */
export async function runWithFaults({ command, seed, albums, kills }: Plan) {
  const random = (label: string) => hash("sha256", `${seed} ${label}`, "buffer").readUInt32LE() / 2 ** 32;
  const bodies = command === "mirror" ? fileTree(albums) : await albumSite(albums);
  const whole = new Set(bodies.values().map((body) => sha256(Buffer.from(body))));
  // The marker of a file that is still to come.
  whole.add(sha256(Buffer.alloc(0)));
  const tries = new Map<string, number>();
  let [isFaulty, delivered] = [false, 0];
  let onRequest: (() => void) | undefined;
  await using home = await tempDir();
  await using site = await serve({
    "*": ({ url }): Reply => {
      onRequest?.();
      tries.set(url, (tries.get(url) ?? 0) + 1);
      if (isFaulty && random(`${url} ${tries.get(url)}`) < 0.1) return { status: 500 };
      delivered += Number(bodies.has(url));
      return bodies.get(url) ?? { status: 404 };
    },
  });
  const begin = (dir: string) => {
    const target = command === "mirror" ? [dir, site.url()] : [site.url(), "--dir", dir];
    return start(home.path, [command, ...target, "--render", "never", ...FLAGS[command]]);
  };
  const hashesIn = async (dir: string) =>
    (await filesIn(join(home.path, dir)))
      .filter(({ path }) => !/^\w+\.txt$/.test(path))
      .map((file) => file.sha256)
      .sort();

  const peaceful = await begin("unbroken").result;
  if (peaceful.code !== 0) throw new Error(`The unbroken run failed: ${peaceful.stderr}`);
  const [expected, needed] = [await hashesIn("unbroken"), delivered];
  if (expected.length === 0) throw new Error("The unbroken run saved nothing.");
  [isFaulty, delivered] = [true, 0];

  let [killed, partial] = [0, 0];
  for (let run = 0, code: number | null = null; code !== 0; run++) {
    if (run > kills + 5) throw new Error("The run does not come to an end.");
    const { child, result } = run === 0 ? begin("broken") : start(home.path, ["resume", "broken"]);
    let countdown = killed < kills ? 1 + Math.floor((random(`requests ${run}`) * 2 * needed) / kills) : Infinity;
    onRequest = () => {
      if (--countdown === 0) setTimeout(() => child.kill("SIGKILL"), random(`delay ${run}`) * 30);
    };
    ({ code } = await result);
    killed += Number(child.signalCode === "SIGKILL");
    partial += (await hashesIn("broken")).filter((each) => !whole.has(each)).length;
  }
  return { expected, actual: await hashesIn("broken"), killed, partial, needed, repeated: delivered - needed };
}
