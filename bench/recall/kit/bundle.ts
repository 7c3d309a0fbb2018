import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "esbuild";
import { benchRoot, cached, shortHash } from "./cache.ts";

const installedVersions = shortHash(readFileSync(join(benchRoot, "package-lock.json"), "utf8"));

/** Lets the entry import Svelte components whose source is in the site's file. */
function svelteComponents(components: Record<string, string>): Plugin {
  return {
    name: "svelte-components",
    setup(build) {
      build.onResolve({ filter: /^\.\/\w+\.svelte$/ }, ({ path }) => ({ path: path.slice(2), namespace: "svelte" }));
      build.onLoad({ filter: /./, namespace: "svelte" }, async ({ path }) => {
        const { compile } = await import("svelte/compiler");
        return { contents: compile(components[path]!, { css: "injected" }).js.code, resolveDir: benchRoot };
      });
    },
  };
}

/** Builds JavaScript or JSX for production. Gives a folder with `app.js`, and `app.css` if it imports styles. */
export function bundle(entry: string, components: Record<string, string>): Promise<string> {
  return cached(`bundles/${shortHash(entry, components, installedVersions)}`, async (draft) => {
    const { build } = await import("esbuild");
    await build({
      stdin: { contents: entry, loader: "jsx", resolveDir: benchRoot },
      outfile: join(draft, "app.js"),
      bundle: true,
      minify: true,
      format: "esm",
      jsx: "automatic",
      conditions: ["production", "module"],
      // Vue's default build has no template compiler.
      alias: { vue: "vue/dist/vue.esm-bundler.js" },
      define: {
        __VUE_OPTIONS_API__: "true",
        __VUE_PROD_DEVTOOLS__: "false",
        __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: "false",
      },
      plugins: [svelteComponents(components)],
    });
  });
}
