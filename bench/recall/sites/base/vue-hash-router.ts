// Vue Router in hash mode: albums, then thumbnails, then a picture, all at one address.
import { defineSite, inGroupsOf } from "../../kit/index.ts";

export default defineSite({
  async build(site) {
    const albums = inGroupsOf(5, site.photos(15)).map((photos, n) => {
      for (const photo of photos) site.json(`/api/photo/${photo.id}`, { title: photo.title, url: photo.full() });
      site.json(
        `/api/album/${n + 1}`,
        photos.map((photo) => ({ to: `/photo/${photo.id}`, label: photo.title, thumb: photo.scaled(300) })),
      );
      return { to: `/album/${n + 1}`, label: `Album ${n + 1}`, thumb: photos[0]!.cropped(300, 300) };
    });
    site.json("/api/", albums);
    const head = await site.bundle(`
      import { createApp } from "vue";
      import { createRouter, createWebHashHistory } from "vue-router";
      const view = (template) => ({
        template,
        data: () => ({ content: null }),
        async created() { this.content = await (await fetch("/api" + this.$route.path)).json(); },
      });
      const Tiles = view('<div class="grid"><RouterLink v-for="tile in content" :to="tile.to"><img :src="tile.thumb" alt="">{{ tile.label }}</RouterLink></div>');
      const Picture = view('<img v-if="content" class="wide" :src="content.url" :alt="content.title">');
      const routes = [{ path: "/", component: Tiles }, { path: "/album/:id", component: Tiles }, { path: "/photo/:id", component: Picture }];
      createApp({ template: '<nav><RouterLink to="/">Albums</RouterLink></nav><RouterView :key="$route.path" />' })
        .use(createRouter({ history: createWebHashHistory(), routes }))
        .mount("#app");`);
    site.page("/", '<div id="app"></div>', { head });
  },
  async tour(visitor) {
    for (const album of [1, 2, 3]) {
      await visitor.click(`text=Album ${album}`);
      await visitor.openEach(".grid a", "img.wide", "back");
      await visitor.click("text=Albums");
    }
  },
});
