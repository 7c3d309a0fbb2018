// A studio's portfolio with no image elements: covers and plates are backgrounds, inline and in style sheets.
import { defineSite, html } from "../../kit/index.ts";
import { artworkFile, icon } from "../../kit/pictures/artwork.ts";

export default defineSite({
  build(site) {
    const [hero] = site.photos(1);
    const arrow = site.decoration("/css/img/arrow.png", artworkFile(icon(20, 96, "V")));
    const rules = [
      ".hero, .tile, .plate { display: block; background: center / cover }",
      `.hero { height: 70vh; background-image: linear-gradient(#0004, #0000), url(${hero!.full()}) }`,
      `.tile { height: 240px; color: white } .plate { height: 90vh; margin-bottom: 24px; background-attachment: fixed }`,
      `.hint { height: 32px; background: url(${arrow}) center / 32px no-repeat }`,
    ];
    const head = '<link rel="stylesheet" href="/css/theme.css" />';
    const tiles = ["atrium", "boathouse", "chapel", "depot"].map((name) => {
      const [cover, ...plates] = site.photos(4);
      rules.push(
        `.${name} .hero { background-image: url("${cover!.scaled(900)}") }`,
        `@media (min-width: 900px) { .${name} .hero { background-image: url("${cover!.full()}") } }`,
      );
      const url = site.page(
        `/work/${name}/`,
        html`<div class="${name}">
          <div class="hero"></div>
          <p>Completed in 2024.</p>
          ${plates.map((photo) => html`<section class="plate" role="img" aria-label="${photo.title}" style="background-image: url('${photo.full()}')"></section>`)}
        </div>`,
        { title: name, head },
      );
      return html`<a class="tile" href="${url}" style="background-image: url(${cover!.cropped(480, 360)})">${name}</a>`;
    });
    site.text("/css/theme.css", ".css", rules.join("\n"));
    site.page(
      "/",
      html`<div class="hero"></div>
        <div class="hint"></div>
        <div class="grid">${tiles}</div>`,
      { title: "Studio", head },
    );
  },
  tour: (visitor) => visitor.followEach(".tile"),
});
