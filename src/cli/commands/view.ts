import { once } from "node:events";
import { Command } from "commander";
import { VIEW } from "../../settings/view.ts";
import { addFlags } from "../flags.ts";
import { stopGently } from "../interrupt.ts";
import { print } from "../output/print.ts";
import { takePlace } from "../place.ts";

export const view = new Command("view").description("Look through a folder's pictures in your browser");

const placeOf = takePlace(view, "The folder of a run, which may still be going");
const flags = addFlags(view, { Options: VIEW });

view.action(async (dir: string | undefined) => {
  const stopped = once(stopGently(), "abort");
  const { openViewer } = await import("../open-viewer.ts");
  await using _viewer = await openViewer(placeOf(dir), print, flags);
  if (process.stderr.isTTY) process.stderr.write("Ctrl-C stops the viewer.\n");
  await stopped;
});
