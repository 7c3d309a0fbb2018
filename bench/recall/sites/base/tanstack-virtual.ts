// TanStack Virtual for Vue: a film strip that scrolls sideways and fetches more as its end comes near.
import { defineSite, inGroupsOf } from "../../kit/index.ts";

export default defineSite({
  async build(site) {
    inGroupsOf(10, site.photos(30)).forEach((photos, n) => {
      site.json(`/api/frames?offset=${n * 10}`, {
        total: 30,
        frames: photos.map((photo) => ({ url: photo.full(), title: photo.title })),
      });
    });
    const head = await site.bundle(`
      import { useVirtualizer } from "@tanstack/vue-virtual";
      import { computed, createApp, ref, watchEffect } from "vue";
      createApp({
        setup() {
          const [strip, frames, total, loading] = [ref(null), ref([]), ref(Infinity), ref(false)];
          const virtualizer = useVirtualizer(computed(() => ({
            horizontal: true, count: frames.value.length, getScrollElement: () => strip.value, estimateSize: () => 420,
          })));
          watchEffect(async () => {
            const last = virtualizer.value.getVirtualItems().at(-1)?.index ?? -1;
            if (loading.value || last < frames.value.length - 1 || frames.value.length >= total.value) return;
            loading.value = true;
            const page = await (await fetch("/api/frames?offset=" + frames.value.length)).json();
            [frames.value, total.value, loading.value] = [[...frames.value, ...page.frames], page.total, false];
          });
          return { strip, frames, virtualizer };
        },
        template: \`<div ref="strip" id="strip" style="height: 340px; overflow-x: auto">
          <div :style="{ position: 'relative', height: '100%', width: virtualizer.getTotalSize() + 'px' }">
            <img v-for="{ index, start } in virtualizer.getVirtualItems()" :key="index" :src="frames[index].url" :alt="frames[index].title"
              width="410" height="310" :style="{ position: 'absolute', objectFit: 'cover', transform: 'translateX(' + start + 'px)' }">
          </div>
        </div>\`,
      }).mount("#app");`);
    site.page("/", '<div id="app"></div>', { title: "Contact strip", head });
  },
  tour: (visitor) => visitor.scroll("#strip", "right"),
});
