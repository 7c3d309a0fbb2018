// Two brochures in StPageFlip, which draws their pages on a canvas. The shelf shows only their covers.
import { defineSite, html } from "../../kit/index.ts";

const issues = ["spring", "autumn"];

export default defineSite({
  build(site) {
    const covers = issues.map((issue) => {
      const pages = site.photos(8);
      pages.forEach((photo, n) => photo.full(`/brochures/${issue}/pages/${n + 1}.jpg`));
      const url = site.page(
        `/brochures/${issue}/`,
        html`<div id="book"></div>
          <button type="button" id="previous">Previous page</button> <button type="button" id="next">Next page</button>
          <script>
            const book = new St.PageFlip(document.getElementById("book"), {
              width: 480,
              height: 400,
              flippingTime: 400,
            });
            book.loadFromImages(Array.from({ length: ${pages.length} }, (_, n) => "pages/" + (n + 1) + ".jpg"));
            document.getElementById("previous").onclick = () => book.flipPrev();
            document.getElementById("next").onclick = () => book.flipNext();
          </script>`,
        { title: `The ${issue} brochure`, head: site.library("page-flip/dist/js/page-flip.browser.js") },
      );
      return html`<a href="${url}"
        ><img src="${pages[0]!.scaled(320, `/brochures/${issue}/cover.jpg`)}" alt="" />Read the ${issue} brochure</a
      >`;
    });
    site.page(
      "/",
      html`<div class="grid">${covers}</div>
        ${site.furniture.advert()}`,
      { title: "Brochures" },
    );
  },
  async tour(visitor) {
    for (const issue of issues) {
      await visitor.click(`text=Read the ${issue}`);
      await visitor.keepClicking("#next", 3);
      await visitor.page.goBack();
    }
  },
});
