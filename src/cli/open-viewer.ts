import { view, type Viewer } from "../index.ts";
import type { Whereabouts } from "../settings/cluster.ts";

export type ViewerFlags = { readonly port?: number; readonly open?: boolean };

/** Starts the viewer of a collection that exists, has `announce` tell its address, and opens that in a browser. */
export async function openViewer(
  place: Whereabouts,
  announce: (url: string) => unknown,
  { port, open = true }: ViewerFlags = {},
): Promise<Viewer> {
  const viewer = await view({ ...place, port });
  await announce(viewer.url);
  if (open) void openBrowser(viewer.url);
  return viewer;
}

async function openBrowser(url: string): Promise<void> {
  const complain = () => process.stderr.write(`No browser could be started. Open ${url} yourself.\n`);
  try {
    const child = await (await import("open")).default(url);
    child.once("error", complain).once("exit", (code) => code && complain());
  } catch {
    complain();
  }
}
