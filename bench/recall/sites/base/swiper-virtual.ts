// Swiper's virtual slides: a few are in the DOM at a time, and reaching the end fetches the next batch.
import { defineSite, html, inGroupsOf } from "../../kit/index.ts";

export default defineSite({
  async build(site) {
    const batches = inGroupsOf(6, site.photos(18));
    const address = (n: number) => batches[n] && `/api/story?from=${batches[n][0]!.id}`;
    batches.forEach((photos, n) =>
      site.json(address(n)!, { images: photos.map((photo) => photo.full()), next: address(n + 1) }),
    );
    const head = await site.bundle(`
      import Swiper from "swiper";
      import { A11y, Navigation, Virtual } from "swiper/modules";
      import "swiper/css";
      import "swiper/css/navigation";
      let next = document.querySelector(".swiper").dataset.feed;
      async function moreSlides() {
        const address = next;
        next = null;
        const batch = await (await fetch(address)).json();
        next = batch.next;
        return batch.images.map((src) => '<img src="' + src + '" alt="" style="width: 100%; height: 560px; object-fit: contain">');
      }
      const swiper = new Swiper(".swiper", {
        modules: [A11y, Navigation, Virtual],
        navigation: { nextEl: ".swiper-button-next", prevEl: ".swiper-button-prev" },
        virtual: { slides: await moreSlides() },
      });
      swiper.on("reachEnd", async () => next && swiper.virtual.appendSlide(await moreSlides()));`);
    site.page(
      "/",
      html`<div class="swiper" data-feed="${address(0)}">
        <div class="swiper-wrapper"></div>
        <div class="swiper-button-prev"></div>
        <div class="swiper-button-next"></div>
      </div>`,
      { title: "The week in pictures", head },
    );
  },
  tour: (visitor) => visitor.keepClicking(".swiper-button-next", 17),
});
