// A social timeline in React Virtuoso, fed by TanStack Query. Each attachment has a preview and an original, as in Mastodon.
import { defineSite, inGroupsOf } from "../../kit/index.ts";
import { artworkFile, avatar } from "../../kit/pictures/artwork.ts";

export default defineSite({
  start: "/@wren",
  async build(site) {
    const files = `${site.otherOrigin}/media_attachments/files`;
    const account = {
      name: "Wren",
      avatar: site.decoration(`${site.otherOrigin}/accounts/avatars/7/original/a1.png`, artworkFile(avatar(140))),
    };
    const statuses = inGroupsOf(2, site.photos(24)).map((photos, n) => ({
      id: String(1190 - n),
      account,
      content: "Out again this morning.",
      media_attachments: photos.map((photo) => ({
        type: "image",
        description: photo.title,
        url: photo.full(`${files}/${1190 - n}/original/${photo.id}.jpg`),
        preview_url: photo.scaled(560, `${files}/${1190 - n}/small/${photo.id}.jpg`),
      })),
    }));
    site.route("/api/v1/accounts/7/statuses", (_, response, url) => {
      const before = Number(url.searchParams.get("max_id") ?? Infinity);
      const page = statuses.filter((status) => Number(status.id) < before).slice(0, 4);
      response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(page));
    });
    const head = await site.bundle(`
      import { useState } from "react";
      import { createRoot } from "react-dom/client";
      import { QueryClient, QueryClientProvider, useInfiniteQuery } from "@tanstack/react-query";
      import { Virtuoso } from "react-virtuoso";
      function Timeline() {
        const [open, setOpen] = useState();
        const { data, fetchNextPage } = useInfiniteQuery({
          queryKey: ["statuses"],
          queryFn: ({ pageParam }) => fetch("/api/v1/accounts/7/statuses" + (pageParam ? "?max_id=" + pageParam : "")).then((r) => r.json()),
          initialPageParam: "",
          getNextPageParam: (page) => page.at(-1)?.id,
        });
        return <>
          <Virtuoso useWindowScroll data={data?.pages.flat() ?? []} endReached={() => fetchNextPage()} itemContent={(_, status) =>
            <article data-id={status.id} style={{ padding: 12 }}>
              <img src={status.account.avatar} width="46" height="46" alt="" /> <b>{status.account.name}</b>
              <p>{status.content}</p>
              {status.media_attachments.map((media) => <img key={media.url} className="media" src={media.preview_url} alt={media.description}
                width="440" height="330" style={{ objectFit: "cover", cursor: "zoom-in" }} onClick={() => setOpen(media)} />)}
              <div>{["Boost", "Favourite"].map((action) => <button key={action}
                onClick={() => fetch("/api/v1/statuses/" + status.id + "/" + action.toLowerCase(), { method: "POST" })}>{action}</button>)}</div>
            </article>} />
          {open && <div role="dialog" onClick={() => setOpen()} style={{ position: "fixed", inset: 0, background: "#000d", textAlign: "center" }}>
            <img src={open.url} alt={open.description} style={{ maxHeight: "100%", maxWidth: "100%" }} />
          </div>}
        </>;
      }
      createRoot(document.getElementById("root")).render(<QueryClientProvider client={new QueryClient()}><Timeline /></QueryClientProvider>);`);
    site.page("/@wren", '<div id="root"></div>', { title: "Wren", head });
    site.page("/", '<a href="/@wren">Wren</a>');
  },
  async tour(visitor) {
    for (let id = 1190; id > 1178; id--) {
      const media = visitor.page.locator(`[data-id="${id}"] .media`);
      for (let tries = 0; tries < 20 && (await media.count()) === 0; tries++) {
        await visitor.page.mouse.wheel(0, 200);
        await visitor.pause();
      }
      for (const item of await media.all()) {
        await item.click();
        await visitor.see("[role=dialog] img");
        await visitor.click("[role=dialog]");
      }
    }
  },
});
