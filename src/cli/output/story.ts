import type { EntryStory, Explanation, ImageStory, PageStory, Ruling, Step, Version } from "../../index.ts";
import { bytes, howToGoOn, number, plural } from "./format.ts";

type Story = Explanation["stories"][number];

const LONGEST_TRAIL = 12;
const STEPS: Record<Step["by"], string> = {
  seed: "from the target",
  link: "by a link to",
  thumbnail: "by a thumbnail to",
  redirect: "by a redirect to",
};

/** An explanation in plain words. */
export function tell({ url, stories, more, nearest }: Explanation, dir: string | undefined): string[] {
  if (stories.length === 0) {
    return [
      `No run in ${dir ?? "this cluster"} has met ${url}`,
      ...section("The nearest known URLs:", nearest),
      "",
      "Ask about the page that shows it or links to it, to see whether that was read.",
    ];
  }
  const told = stories.flatMap((story, index) => [
    ...(index > 0 ? ["", "It was also met another way."] : [url]),
    ...(story.kind === "image" ? tellImage(story) : story.kind === "page" ? tellPage(story) : [tellEntry(story)]),
    ...remedy(story, dir),
    ...section("How it was reached:", route(story)),
    ...(story.kind === "image" ? section("Other URLs of this picture:", story.versions.flatMap(tellVersion)) : []),
    ...(story.kind === "page" ? section("Its pictures:", story.pictures.map(tellCount)) : []),
  ]);
  return more > 0 ? [...told, "", `It is on ${plural(more, "more page")}.`] : told;
}

function tellImage(story: ImageStory): string[] {
  const wait = story.waitsFor ? [`It waits for ${story.waitsFor}, which may hold a larger version.`] : [];
  return [`This image ${fateOf(story)}.`, ...wait];
}

function fateOf({ status, ruling, path, type, width, height, bytes: size }: Version): string {
  const measure = type ? ` (${width}×${height} ${type}${size ? `, ${bytes(size)}` : ""})` : "";
  if (status === "saved") return `was saved as ${path}${measure}`;
  if (status === "duplicate" && !ruling) return `is the same as ${path}${measure}`;
  if (status === "duplicate") return `is a lesser version${measure}: ${ruling?.detail}, in ${path}`;
  if (!ruling) return status === "pending" ? "is still in the queue" : "was not tried";
  return `${{ failed: "failed", pending: "is on hold", skipped: "was skipped" }[status]}: ${because(ruling)}`;
}

function tellVersion(version: Version): string[] {
  return [version.url, `  ${fateOf(version)}`];
}

function tellPage({ status, ruling, title, redirectedTo, rendered, pictures }: PageStory): string[] {
  const redirect = redirectedTo ? [`It redirects to ${redirectedTo}`] : [];
  if (status === "pending") return ["This page is still in the queue."];
  if (status !== "read") {
    const verb = { "left-out": "link was not followed", skipped: "page was skipped", failed: "page failed" }[status];
    return [`This ${verb}: ${ruling ? because(ruling) : "a later run of its job did not come to it"}.`, ...redirect];
  }
  return [
    `This page${title ? `, "${title}",` : ""} was read ${rendered ? "in the browser" : "without the browser"}.`,
    ...redirect,
    ...(pictures.length === 0 ? ["No picture was taken from it."] : []),
    rendered
      ? "If it shows more pictures after a click or a sign-in, try --click or bowerbird login."
      : "If a browser shows more pictures on it, try --render always.",
  ];
}

function tellEntry({ kind, status, ruling, path, bytes: size }: EntryStory): string {
  if (status === "pending") return `This ${kind} is still in the queue.`;
  if (status === "saved" && kind === "directory") return "This directory was listed.";
  if (status === "saved") return `This file was saved as ${path}${size === null ? "" : ` (${bytes(size)})`}.`;
  const verb = status === "failed" ? "failed" : "was skipped";
  return `This ${kind} ${verb}: ${ruling ? because(ruling) : "the latest run did not find it listed"}.`;
}

function tellCount({ status, ruling, count }: PageStory["pictures"][number]): string {
  return `${number(count)} ${status}${ruling ? `: ${ruling.means}${ruling.flag ? ` (${ruling.flag})` : ""}` : ""}`;
}

function because({ means, detail }: Ruling): string {
  return detail ? `${means} (${detail})` : means;
}

function remedy({ status, ruling }: Story, dir: string | undefined): string[] {
  const resume = howToGoOn(dir);
  return [
    ...(ruling?.flag ? [`The flag that would change that: ${ruling.flag}`] : []),
    ...(status === "pending" ? [`To go on: ${resume}`] : status === "failed" ? [`To try again: ${resume}`] : []),
  ];
}

function route(story: Story): string[] {
  const lines = story.trail.map(({ url, by }) => `${STEPS[by]} ${url}`);
  const hidden = lines.length - LONGEST_TRAIL;
  if (hidden > 1) lines.splice(LONGEST_TRAIL / 2, hidden, `through ${plural(hidden, "more page")}`);
  const isShown = story.kind === "image" && story.trail.at(-1)?.url !== story.url;
  return isShown ? [...lines, "which shows it"] : lines;
}

function section(heading: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ["", heading, ...lines.map((line) => `  ${line}`)] : [];
}
