// A theatre's site in UIkit: a slideshow of lazy backgrounds, and a switcher whose panes are lightbox galleries.
import { defineSite, html, jsonAttribute } from "../../kit/index.ts";

const plays = ["Hamlet", "Medea"];

export default defineSite({
  build(site) {
    const slides = site.photos(4).map((photo) => {
      const sources = [{ srcset: photo.full(), media: "(min-width: 960px)" }];
      return html`<div>
        <div
          class="uk-position-cover uk-background-cover"
          data-src="${photo.scaled(960)}"
          sources="${jsonAttribute(sources)}"
          uk-img
        ></div>
      </div>`;
    });
    const panes = plays.map(
      (play) =>
        html`<div id="${play}">
          <div class="uk-child-width-1-3" uk-grid uk-lightbox="animation: slide">
            ${site.photos(6).map(
              (photo) =>
                html`<div>
                  <a class="uk-inline" href="${photo.full()}" data-caption="${photo.title}"
                    ><img src="${photo.cropped(450, 300)}" width="450" height="300" loading="lazy" alt=""
                  /></a>
                </div>`,
            )}
          </div>
        </div>`,
    );
    site.page(
      "/",
      html`<div class="uk-position-relative uk-light" uk-slideshow>
          <div class="uk-slideshow-items">${slides}</div>
          <a class="uk-position-center-left" href uk-slidenav-previous uk-slideshow-item="previous"></a>
          <a class="uk-position-center-right" href uk-slidenav-next uk-slideshow-item="next"></a>
        </div>
        <ul class="uk-subnav uk-subnav-pill" uk-switcher>
          ${plays.map((play) => html`<li><a href="#">${play}</a></li>`)}
        </ul>
        <div class="uk-switcher">${panes}</div>
        ${site.furniture.advert()}${site.furniture.consentDialog()}`,
      { title: "This season", head: site.library("uikit/dist/css/uikit.min.css", "uikit/dist/js/uikit.min.js") },
    );
  },
  async tour(visitor) {
    await visitor.refuseCookies();
    await visitor.keepClicking("[uk-slideshow-item=next]", 4);
    for (const play of plays) {
      await visitor.click(`.uk-subnav >> text=${play}`);
      await visitor.stepThrough(`#${play} a`, ".uk-lightbox .uk-active img", 5);
    }
  },
});
