// A profile whose grid comes from GraphQL, a page at a time. Some posts hold several pictures, which open in a dialog.
import { json } from "node:stream/consumers";
import { buildSchema, graphql } from "graphql";
import { shortHash } from "../../kit/cache.ts";
import { defineSite, html, send } from "../../kit/index.ts";
import { artworkFile, avatar } from "../../kit/pictures/artwork.ts";

const schema = buildSchema(`
  type Query { posts(after: Int = 0): Connection!, post(id: ID!): Post }
  type Connection { nodes: [Post!]!, endCursor: Int }
  type Post { id: ID!, caption: String!, thumbnail: String!, media: [Media!]! }
  type Media { url: String!, width: Int!, height: Int! }`);

export default defineSite({
  start: "/kestrel",
  async build(site) {
    const posts = [1, 3, 1, 1, 2, 1, 1, 1, 3, 1, 2, 1].map((count) => {
      const photos = site.photos(count);
      return {
        id: photos[0]!.id,
        caption: photos[0]!.title,
        thumbnail: photos[0]!.cropped(480, 480, `${site.otherOrigin}/v/t51/${photos[0]!.id}_n.jpg?stp=c480x480`),
        media: photos.map((photo) => ({
          url: photo.full(`${site.otherOrigin}/v/t51/${photo.id}_n.jpg?stp=dst&oh=${shortHash(photo.id)}`),
          width: photo.width,
          height: photo.height,
        })),
      };
    });
    const rootValue = {
      posts: ({ after }: { after: number }) => ({
        nodes: posts.slice(after, after + 6),
        endCursor: after + 6 < posts.length ? after + 6 : null,
      }),
      post: ({ id }: { id: string }) => posts.find((post) => post.id === id),
    };
    site.route("/graphql", async (request, response) => {
      if (request.method !== "POST") return response.writeHead(405, { allow: "POST" }).end();
      const { query, variables } = (await json(request)) as { query: string; variables: Record<string, unknown> };
      return send(
        response,
        ".json",
        JSON.stringify(await graphql({ schema, rootValue, source: query, variableValues: variables })),
      );
    });
    const head = await site.bundle(`
      import { useEffect, useState } from "react";
      import { createRoot } from "react-dom/client";
      const ask = (query, variables) => fetch("/graphql", { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify({ query, variables }) })
        .then((r) => r.json()).then((body) => body.data);
      function Post({ id, close }) {
        const [post, setPost] = useState();
        const [index, setIndex] = useState(0);
        useEffect(() => { ask("query Post($id: ID!) { post(id: $id) { caption media { url } } }", { id }).then((data) => setPost(data.post)); }, [id]);
        return post && <div role="dialog" style={{ position: "fixed", inset: 0, background: "#000c", display: "flex", gap: 8, alignItems: "center", justifyContent: "center" }}>
          <img src={post.media[index].url} alt={post.caption} style={{ maxHeight: "85vh", maxWidth: "70vw" }} />
          {index + 1 < post.media.length && <button aria-label="Next" onClick={() => setIndex(index + 1)}>›</button>}
          <button aria-label="Like" onClick={() => fetch("/likes/" + id, { method: "POST" })}>♡</button>
          <button aria-label="Close" onClick={close}>×</button>
        </div>;
      }
      function Grid() {
        const [{ nodes, endCursor }, setPage] = useState({ nodes: [] });
        const [open, setOpen] = useState();
        const load = (after) => ask("query Grid($after: Int) { posts(after: $after) { endCursor nodes { id caption thumbnail } } }", { after })
          .then(({ posts }) => setPage({ ...posts, nodes: [...nodes, ...posts.nodes] }));
        useEffect(() => { load(0); }, []);
        return <>
          <div className="grid">{nodes.map((post) =>
            <div key={post.id} role="button" tabIndex={0} onClick={() => setOpen(post.id)}><img src={post.thumbnail} alt={post.caption} style={{ aspectRatio: 1 }} /></div>)}</div>
          {endCursor && <button onClick={() => load(endCursor)}>Show more posts</button>}
          {open && <Post id={open} close={() => setOpen()} />}
        </>;
      }
      createRoot(document.getElementById("root")).render(<Grid />);`);
    const face = site.decoration(`${site.otherOrigin}/v/t19/4471_n.png`, artworkFile(avatar(300)));
    site.page(
      "/kestrel",
      html`<img src="${face}" width="96" height="96" style="border-radius: 50%" alt="kestrel's profile picture" />
        <div id="root"></div>`,
      { title: "kestrel", head },
    );
    site.page("/", '<a href="/kestrel">kestrel</a>');
  },
  async tour(visitor) {
    await visitor.click("text=Show more posts");
    for (const post of await visitor.page.locator(".grid img").all()) {
      await post.click();
      await visitor.see("[role=dialog] img");
      while (await visitor.page.locator("[aria-label=Next]").isVisible()) await visitor.click("[aria-label=Next]");
      await visitor.click("[aria-label=Close]");
    }
  },
});
