// A museum's collection in Preact with preact-iso. Its API gives image ids, from which the page makes IIIF addresses.
import { defineSite, inGroupsOf } from "../../kit/index.ts";

export default defineSite({
  async build(site) {
    const config = { iiif_url: `${site.otherOrigin}/iiif/3` };
    const head = await site.bundle(`
      /** @jsxImportSource preact */
      import { render } from "preact";
      import { useEffect, useState } from "preact/hooks";
      import { LocationProvider, Route, Router } from "preact-iso";
      function useApi(url) {
        const [body, setBody] = useState();
        useEffect(() => { fetch(url).then((r) => r.json()).then(setBody); }, [url]);
        return body;
      }
      const iiif = (config, work, size) => config.iiif_url + "/" + work.image_id + "/full/" + size + "/0/default.jpg";
      function Collection({ query }) {
        const page = Number(query.page ?? 1);
        const body = useApi("/api/v1/artworks?page=" + page);
        return body && <>
          <div class="grid">{body.data.map((work) =>
            <a key={work.id} href={"/artworks/" + work.id}><img src={iiif(body.config, work, "400,")} alt="" />{work.title}</a>)}</div>
          {page < body.total_pages && <a href={"/?page=" + (page + 1)}>Next page</a>}
        </>;
      }
      function Artwork({ params }) {
        const body = useApi("/api/v1/artworks/" + params.id);
        return body && <article>
          <img src={iiif(body.config, body.data, "843,")} alt={body.data.title} />
          <p>Public domain. <a href={iiif(body.config, body.data, "max")}>Full image</a></p>
        </article>;
      }
      render(<LocationProvider><Router>
        <Route path="/" component={Collection} /><Route path="/artworks/:id" component={Artwork} />
      </Router></LocationProvider>, document.getElementById("app"));`);
    const shell = (url: string) => site.page(url, '<div id="app"></div>', { title: "The collection", head });
    const works = site.photos(16).map((photo, n) => {
      const address = (size: string) => `${config.iiif_url}/${photo.id}/full/${size}/0/default.jpg`;
      for (const width of [400, 843]) photo.scaled(width, address(`${width},`));
      photo.full(address("max"));
      const data = { id: 27990 + n * 13, title: photo.title, image_id: photo.id };
      site.json(`/api/v1/artworks/${data.id}`, { data, config });
      shell(`/artworks/${data.id}`);
      return data;
    });
    inGroupsOf(8, works).forEach((data, n) =>
      site.json(`/api/v1/artworks?page=${n + 1}`, { data, config, total_pages: 2 }),
    );
    shell("/");
  },
  async tour(visitor) {
    for (const page of [1, 2]) {
      if (page === 2) await visitor.click("text=Next page");
      for (let n = 0; n < 8; n++) {
        await visitor.click(`.grid a >> nth=${n}`);
        await visitor.click("text=Full image");
        await visitor.page.goBack();
        await visitor.page.goBack();
        await visitor.pause();
      }
    }
  },
});
