// An article in MediaWiki's markup. Each thumbnail links to a File: page, which has a preview, other sizes and the original.
import { defineSite, html, type Photo } from "../../kit/index.ts";
import { artworkFile, icon } from "../../kit/pictures/artwork.ts";

const article = "/wiki/Northern_Coast";

export default defineSite({
  start: article,
  build(site) {
    const badge = site.decoration("/resources/assets/poweredby_88x88.png", artworkFile(icon(200, 88, "W")));
    const footer = html`<div id="footer-icons">
      <img src="${badge}" width="44" height="44" alt="Powered by the wiki" />
    </div>`;
    const file = (photo: Photo, shown: number) => {
      const name = `${photo.title.replace(" ", "_")}.jpg`;
      const path = `${photo.id[0]}/${photo.id.slice(0, 2)}/${name}`;
      const thumb = (width: number) =>
        photo.scaled(width, `${site.otherOrigin}/images/thumb/${path}/${width}px-${name}`);
      const original = photo.full(`${site.otherOrigin}/images/${path}`);
      const page = site.page(
        `/wiki/File:${name}`,
        html`<div class="fullImageLink" id="file">
            <a href="${original}"><img src="${thumb(800)}" alt="File:${name}" /></a>
            <div>
              Other resolutions:
              ${[320, 640, 1024].map((width) => html`<a href="${thumb(width)}" class="mw-thumbnail-link">${width} pixels</a>`)}
            </div>
          </div>
          <div class="fullMedia">
            <a href="${original}" class="internal">Original file</a> (${photo.width} × ${photo.height} pixels)
          </div>
          <h2>File history</h2>
          <table>
            <tr>
              <td>current</td>
              <td>
                <a href="${original}"><img src="${thumb(120)}" alt="Thumbnail for this version" /></a>
              </td>
            </tr>
          </table>
          <h2>File usage</h2>
          <a href="${article}">Northern Coast</a>${footer}`,
        { title: `File:${name}` },
      );
      return html`<a href="${page}" class="mw-file-description"
        ><img
          src="${thumb(shown)}"
          srcset="${thumb(shown * 1.5)} 1.5x, ${thumb(shown * 2)} 2x"
          width="${shown}"
          decoding="async"
          class="mw-file-element"
      /></a>`;
    };
    const sections = site.photos(5).map(
      (photo) =>
        html`<h2 style="clear: both">
            ${photo.title} <small>[<a href="/index.php?title=Northern_Coast&action=edit">edit</a>]</small>
          </h2>
          <figure typeof="mw:File/Thumb" style="float: right">
            ${file(photo, 220)}
            <figcaption>${photo.title}</figcaption>
          </figure>
          <p>It lies east of the <a href="/wiki/Main_Page">estuary</a>.</p>`,
    );
    site.page(
      article,
      html`${sections}
        <h2 style="clear: both">Gallery</h2>
        <ul class="gallery mw-gallery-traditional">
          ${site.photos(8).map((photo) => html`<li class="gallerybox" style="display: inline-block">${file(photo, 120)}</li>`)}
        </ul>
        ${footer}`,
      { title: "Northern Coast" },
    );
    site.page("/index.php", "<p>You must be logged in to edit pages.</p>", { title: "Permission error" });
    for (const url of ["/", "/wiki/Main_Page"])
      site.page(url, html`<a href="${article}">Northern Coast</a>`, { title: "Main Page" });
  },
  tour: (visitor) => visitor.followEach(".mw-file-description", ".fullMedia a"),
});
