import { copyFile, mkdir, mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { cached, shortHash } from "./cache.ts";
import type { Photo } from "./pictures/photo.ts";
import { poolVersion } from "./pictures/pool.ts";
import type { Site } from "./site.ts";

export type Generator = {
  /** The pictures, by their path in the generator's input folder. */
  readonly input: ReadonlyMap<string, Photo>;
  generate(input: string, output: string): Promise<unknown>;
  /** Where the output holds this input file at full size. */
  originalUrl(path: string): string;
  /** Matches the paths of thumbnails and slides. The output's other images are furniture. */
  readonly renditions: RegExp;
};

/** Runs a static gallery generator once, and serves what it wrote. */
export async function serveGenerated(
  site: Site,
  { input, generate, originalUrl, renditions }: Generator,
): Promise<void> {
  const version = shortHash(poolVersion, [...input.keys()], generate.toString());
  const output = await cached(`generated/${site.name}-${version}`, async (draft) => {
    await using scratch = await mkdtempDisposable(join(tmpdir(), "recall-input-"));
    const album = join(scratch.path, "album");
    for (const [path, photo] of input) {
      await mkdir(dirname(join(album, path)), { recursive: true });
      await copyFile(await photo.file(), join(album, path));
    }
    await generate(album, draft);
  });
  site.routes.mount("/", output, renditions);
  for (const [path, photo] of input) {
    const url = originalUrl(path);
    // The generator's own copy is the answer, since some rewrite metadata.
    site.routes.addImage(url, Promise.resolve(join(output, url)), { kind: "answer", picture: photo.id });
  }
}
