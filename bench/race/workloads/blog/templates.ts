import type { Post, Upload } from "./posts.ts";

export const indexPath = (page: number): string => (page === 1 ? "/" : `/page/${page}/`);

export const galleryPath = (post: Post): string => `/api/galleries/${post.id}`;

const link = (post: Post): string => `<a href="${post.path}">${post.title}</a>`;

const image = ({ paths, caption }: Upload, sizes: string): string =>
  `<img src="${paths.medium}" srcset="${paths.small} 400w, ${paths.medium} 800w, ${paths.full} 1200w"
    sizes="${sizes}" width="800" height="533" alt="${caption}" loading="lazy" decoding="async">`;

export function layout(title: string, content: string, recent: readonly Post[]): string {
  return `<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title} · Field notes</title>
  <link rel="icon" href="/assets/favicon.svg">
  <link rel="stylesheet" href="/assets/theme.css">
  <script>window.statsQueue = window.statsQueue || []; statsQueue.push({ event: "pageview", path: location.pathname });</script>
  <script async src="/assets/stats.js"></script>
  <script defer src="/assets/menu.js"></script>
</head>
<body>
  <header class="site-header">
    <a class="site-title" href="/">Field notes</a>
    <button class="menu-toggle" aria-controls="menu" aria-expanded="false">Menu</button>
    <nav id="menu" hidden><a href="/">Home</a> <a href="/about/">About</a></nav>
  </header>
  <main>${content}</main>
  <aside class="sidebar">
    <h2>Recent posts</h2>
    <ul>${recent.map((post) => `<li>${link(post)}</li>`).join("")}</ul>
  </aside>
  <footer class="site-footer">Walks and weather</footer>
</body>
</html>`;
}

export function indexContent(posts: readonly Post[], page: number, pageCount: number): string {
  const teasers = posts.map(
    (post) => `<article class="teaser">
      <a href="${post.path}">${image(post.sections[0]!.upload, "240px")}</a>
      <h2>${link(post)}</h2>
      <time datetime="${post.date}">${post.date}</time>
      <p>${post.summary}</p>
    </article>`,
  );
  const pages = Array.from({ length: pageCount }, (_, index) => index + 1)
    .filter((other) => other === 1 || other === pageCount || Math.abs(other - page) <= 2)
    .map((other) =>
      other === page ? `<span aria-current="page">${other}</span>` : `<a href="${indexPath(other)}">${other}</a>`,
    );
  const older = page < pageCount ? `<a rel="next" href="${indexPath(page + 1)}">Older posts</a>` : "";
  return `${teasers.join("\n")}<nav class="pagination">${pages.join(" ")} ${older}</nav>`;
}

export function postContent(post: Post, newer: Post | undefined, older: Post | undefined): string {
  const sections = post.sections.map(
    ({ text, upload }) => `<p>${text}</p>
    <figure>${image(upload, "(max-width: 800px) 100vw, 800px")}<figcaption>${upload.caption}</figcaption></figure>`,
  );
  const gallery = `<div class="gallery" data-gallery="${post.id}"></div><script defer src="/assets/gallery.js"></script>`;
  return `<article id="post-${post.id}" class="post">
    <h1>${post.title}</h1>
    <time datetime="${post.date}">${post.date}</time>
    ${sections.join("\n")}
    ${post.gallery.length > 0 ? gallery : ""}
  </article>
  <nav class="post-navigation">${older ? `← ${link(older)}` : ""} ${newer ? `${link(newer)} →` : ""}</nav>`;
}

export const aboutContent = "<h1>About</h1><p>Every word and landscape here was made by a program.</p>";
