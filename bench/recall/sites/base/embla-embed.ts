// An article that embeds an Embla carousel from another origin. Slides get their images as they come into view.
import { defineSite, html } from "../../kit/index.ts";

export default defineSite({
  build(site) {
    const { otherOrigin } = site;
    site.json(
      `${otherOrigin}/embed/slides.json`,
      site.photos(10).map((photo) => photo.full(`${otherOrigin}/i/${photo.id}.jpg`)),
    );
    const embed = site.text(
      `${otherOrigin}/embed/slideshow`,
      ".html",
      html`<!doctype html>
        <title>Slideshow</title>
        <div class="embla" style="overflow: hidden"><div class="embla__container" style="display: flex"></div></div>
        <button class="embla__prev" type="button">‹</button>
        <button class="embla__next" type="button">›</button>
        <script src="${site.origin + site.vendor("embla-carousel/embla-carousel.umd.js")}"></script>
        <script type="module">
          const sources = await (await fetch("slides.json")).json();
          const slide =
            '<div style="flex: 0 0 100%; min-width: 0"><img alt="" style="width: 100%; height: 400px; object-fit: contain"></div>';
          document.querySelector(".embla__container").innerHTML = slide.repeat(sources.length);
          const embla = EmblaCarousel(document.querySelector(".embla"));
          embla.on("slidesInView", () => embla.slidesInView().forEach((n) => (document.images[n].src = sources[n])));
          document.querySelector(".embla__prev").addEventListener("click", () => embla.scrollPrev());
          document.querySelector(".embla__next").addEventListener("click", () => embla.scrollNext());
        </script>`,
    );
    site.page(
      "/",
      html`<p>The festival ran for three days.</p>
        <iframe src="${embed}" title="Slideshow" width="800" height="460"></iframe>
        ${site.furniture.advert(300, 250)}`,
      { title: "Festival report" },
    );
  },
  tour: (visitor) => visitor.keepClicking(".embla__next", 9, visitor.page.frameLocator("iframe")),
});
