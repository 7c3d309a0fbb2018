// Svelte with a native dialog. A click on a thumbnail asks for its original with a POST, as GraphQL clients do.
import { json } from "node:stream/consumers";
import { defineSite, send } from "../../kit/index.ts";

const App = `
  <script>
    let dialog;
    let shown = $state();
    const ask = async (query, variables) => {
      const response = await fetch("/graphql", { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify({ query, variables }) });
      return (await response.json()).data;
    };
    async function open(id) {
      shown = (await ask("query ($id: ID!) { photo(id: $id) { title url } }", { id })).photo;
      dialog.showModal();
    }
  </script>
  {#await ask("query { photos { id title thumbnail } }") then { photos }}
    <div class="grid">
      {#each photos as { id, title, thumbnail } (id)}
        <button type="button" onclick={() => open(id)}><img src={thumbnail} alt={title} /></button>
      {/each}
    </div>
  {/await}
  <dialog bind:this={dialog}>
    <button type="button" aria-label="Close" onclick={() => dialog.close()}>×</button>
    {#if shown}<img src={shown.url} alt={shown.title} style="display: block; max-width: 80vw; max-height: 80vh" />{/if}
  </dialog>`;

export default defineSite({
  async build(site) {
    const all = site.photos(10);
    const photos = all.map((photo) => ({ id: photo.id, title: photo.title, thumbnail: photo.cropped(320, 240) }));
    const details = new Map(all.map((photo) => [photo.id, { title: photo.title, url: photo.full() }]));
    site.route("/graphql", async (request, response) => {
      if (request.method !== "POST") return response.writeHead(405).end();
      const { variables } = (await json(request)) as { variables?: { id: string } };
      return send(
        response,
        ".json",
        JSON.stringify({ data: variables ? { photo: details.get(variables.id) } : { photos } }),
      );
    });
    const entry = `
      import { mount } from "svelte";
      import App from "./App.svelte";
      mount(App, { target: document.getElementById("app") });`;
    site.page("/", '<div id="app"></div>', { head: await site.bundle(entry, { "App.svelte": App }) });
  },
  tour: (visitor) => visitor.openEach(".grid button", "dialog img", "escape"),
});
