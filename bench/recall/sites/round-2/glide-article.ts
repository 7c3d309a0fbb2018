// A news story with a lead picture, a Glide carousel of <picture> elements, a byline portrait and a consent dialog.
import { defineSite, html, type Photo } from "../../kit/index.ts";
import { artworkFile, avatar } from "../../kit/pictures/artwork.ts";

const story = "/news/2025/03/the-week-in-pictures";

export default defineSite({
  start: story,
  build(site) {
    const address = (photo: Photo, width: number, type: string) =>
      `${site.otherOrigin}/ace/standard/${width}/live/${photo.id}.${type}`;
    const sizes = (photo: Photo, type: string) =>
      [480, 976]
        .map((width) => `${photo.scaled(width, address(photo, width, type))} ${width}w`)
        .concat(`${photo.full(address(photo, 2048, type))} ${photo.width}w`)
        .join(", ");
    const figure = (photo: Photo) =>
      html`<figure style="margin: 0">
        <picture>
          <source type="image/webp" srcset="${sizes(photo, "webp")}" />
          <img
            loading="lazy"
            src="${address(photo, 480, "jpg")}"
            srcset="${sizes(photo, "jpg")}"
            alt="${photo.title}"
            style="width: 100%; height: 520px; object-fit: contain"
          />
        </picture>
        <figcaption>${photo.title}</figcaption>
      </figure>`;
    const [lead, ...slides] = site.photos(12);
    const author = site.decoration(`${site.otherOrigin}/staff/a-moss.png`, artworkFile(avatar(30)));
    const metadata = { "@context": "https://schema.org", "@type": "NewsArticle", image: [address(lead!, 976, "jpg")] };
    const head = html`<meta
        property="og:image"
        content="${lead!.cropped(1200, 630, `${site.otherOrigin}/ace/social/1200/live/${lead!.id}.jpg`)}"
      />
      <script type="application/ld+json">
        ${JSON.stringify(metadata)}
      </script>
      ${site.library("@glidejs/glide/dist/css/glide.core.min.css", "@glidejs/glide/dist/css/glide.theme.min.css", "@glidejs/glide/dist/glide.min.js")}`;
    site.page(
      story,
      html`<p class="byline"><img src="${author}" width="64" height="64" alt="Ann Moss" /> By Ann Moss</p>
        ${figure(lead!)}${site.furniture.advert(970, 250)}
        <div class="glide">
          <div class="glide__track" data-glide-el="track">
            <ul class="glide__slides">
              ${slides.map((photo) => html`<li class="glide__slide">${figure(photo)}</li>`)}
            </ul>
          </div>
          <div class="glide__arrows" data-glide-el="controls">
            <button class="glide__arrow glide__arrow--left" data-glide-dir="<">prev</button>
            <button class="glide__arrow glide__arrow--right" data-glide-dir=">">next</button>
          </div>
        </div>
        <script>
          new Glide(".glide", { type: "carousel" }).mount();
        </script>
        ${site.furniture.comments()}${site.furniture.consentDialog()}`,
      { title: "The week in pictures", head },
    );
    site.page("/", html`<a href="${story}">The week in pictures</a>`);
  },
  async tour(visitor) {
    await visitor.refuseCookies();
    await visitor.keepClicking(".glide__arrow--right", 11);
  },
});
