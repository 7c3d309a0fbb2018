import { join } from "node:path";
import { html, jpeg, json, openRobots, readAssets } from "../resources.ts";
import type { Resource, Site } from "../workload.ts";
import { writePosts } from "./posts.ts";
import { aboutContent, galleryPath, indexContent, indexPath, layout, postContent } from "./templates.ts";

const POSTS_PER_INDEX = 10;

export async function buildBlog(): Promise<Site> {
  const posts = await writePosts();
  const page = (title: string, content: string): Resource => html(layout(title, content, posts.slice(0, 5)));
  const resources = new Map([
    ["/robots.txt", openRobots],
    ["/about/", page("About", aboutContent)],
    ["/stats/collect", json({ ok: true })],
    ...(await readAssets(join(import.meta.dirname, "assets"), "/assets/")),
  ]);

  const indexCount = Math.ceil(posts.length / POSTS_PER_INDEX);
  for (let number = 1; number <= indexCount; number++) {
    const shown = posts.slice((number - 1) * POSTS_PER_INDEX, number * POSTS_PER_INDEX);
    resources.set(indexPath(number), page(`Page ${number}`, indexContent(shown, number, indexCount)));
  }

  for (const [index, post] of posts.entries()) {
    resources.set(post.path, page(post.title, postContent(post, posts[index - 1], posts[index + 1])));
    if (post.gallery.length === 0) continue;
    const items = post.gallery.map(({ paths, caption }) => ({ thumbnail: paths.small, url: paths.full, caption }));
    resources.set(galleryPath(post), json(items));
  }

  const uploads = posts.flatMap((post) => [...post.sections.map(({ upload }) => upload), ...post.gallery]);
  for (const { paths, photo } of uploads) {
    resources
      .set(paths.small, jpeg(photo.small))
      .set(paths.medium, jpeg(photo.medium))
      .set(paths.full, jpeg(photo.full));
  }
  return { resources, originals: uploads.map(({ paths }) => paths.full) };
}
