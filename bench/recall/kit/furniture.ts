import { shortHash } from "./cache.ts";
import { html } from "./html.ts";
import * as artwork from "./pictures/artwork.ts";
import { seededRandom } from "./pictures/random.ts";
import type { Site } from "./site.ts";

/** What real pages carry beside their pictures. Each function publishes its images and returns markup. */
export function furnitureOf(site: Site) {
  const random = seededRandom(`furniture ${site.name}`);
  const hue = Math.floor(random(0, 12)) * 30;
  // About half of the sites hash their asset names, so that a file name alone gives nothing away.
  const hashesNames = random() < 0.5;
  const image = (name: string, source: string, origin = "") => {
    const path = hashesNames ? `/static/${shortHash(site.name, name)}.png` : `/static/${name}.png`;
    return site.decoration(origin + path, artwork.artworkFile(source));
  };

  return {
    favicons: () =>
      html`<link rel="icon" href="${image("favicon", artwork.icon(hue, 32, "F"))}" />
        <link rel="apple-touch-icon" href="${image("touch-icon", artwork.icon(hue, 180, "F"))}" />`,

    logo: () =>
      html`<a href="/"><img src="${image("logo", artwork.logo(hue))}" width="180" height="48" alt="Field Notes" /></a>`,

    socialIcons: () =>
      ["Mail", "Chat", "Video"].map((name, n) => {
        const src = image(`icon-${name.toLowerCase()}`, artwork.icon(n * 110, 72, name[0]!));
        return html`<a href="${site.otherOrigin}/elsewhere?on=${name}"
          ><img src="${src}" width="24" height="24" alt="${name}"
        /></a>`;
      }),

    trackingPixel: () =>
      html`<img src="${image("pixel", artwork.blankPixel, site.otherOrigin)}?page=1" width="1" height="1" alt="" />`,

    advert(width = 728, height = 90) {
      const src = image(`banner-${width}x${height}`, artwork.advert(hue + 150, width, height), site.otherOrigin);
      return html`<aside class="${hashesNames ? "partner" : "ad-slot"}">
        <small>Advertisement</small><br />
        <a href="${site.otherOrigin}/elsewhere?campaign=${width}" rel="sponsored" target="_blank"
          ><img src="${src}" width="${width}" height="${height}" alt="Tripods"
        /></a>
      </aside>`;
    },

    comments: () =>
      html`<section class="comments">
        <h2>Comments</h2>
        ${["Lovely light.", "Which lens was this?", "The third is my favourite."].map((text, n) => {
          const src = image(`avatar-${n + 1}`, artwork.avatar(n * 100));
          return html`<p>
            <img src="${src}" width="48" height="48" style="border-radius: 50%" alt="" /> <b>Reader ${n + 1}</b> ${text}
          </p>`;
        })}
      </section>`,

    /** CookieConsent, blocking the page until it is answered. */
    consentDialog() {
      const consentModal = {
        title: "We use cookies",
        description: "They tell us which pages are read.",
        acceptAllBtn: "Accept all",
        acceptNecessaryBtn: "Reject all",
      };
      const config = {
        disablePageInteraction: true,
        hideFromBots: false,
        categories: { necessary: { enabled: true, readOnly: true }, analytics: {} },
        language: { default: "en", translations: { en: { consentModal, preferencesModal: { sections: [] } } } },
      };
      return html`${site.library("vanilla-cookieconsent/dist/cookieconsent.css", "vanilla-cookieconsent/dist/cookieconsent.umd.js")}
        <script>
          CookieConsent.run(${JSON.stringify(config)});
        </script>`;
    },
  };
}
