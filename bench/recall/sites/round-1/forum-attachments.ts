// A topic in phpBB's markup: three pages of posts, whose attachments come from a script with no file extension.
import { defineSite, html, inGroupsOf } from "../../kit/index.ts";
import { artworkFile, avatar, icon } from "../../kit/pictures/artwork.ts";

const topic = "/viewtopic.php?t=412";

export default defineSite({
  start: topic,
  build(site) {
    const smiley = site.decoration("/images/smilies/icon_e_smile.png", artworkFile(icon(50, 17, "S")));
    const posts = inGroupsOf(2, site.photos(18)).map((photos, n) => {
      const user = n % 4;
      const face = site.decoration(
        `/download/file.php?avatar=${user + 2}_1700000000.png`,
        artworkFile(avatar(user * 80)),
      );
      const profile = site.page(
        `/memberlist.php?mode=viewprofile&u=${user + 2}`,
        html`<img src="${face}" alt="User avatar" />`,
        { title: "Profile" },
      );
      const files = photos.map((photo, k) => {
        const file = `/download/file.php?id=${9100 + n * 7 + k}`;
        return html`<dl class="thumbnail">
          <dt>
            <a href="${photo.full(`${file}&mode=view`)}"
              ><img
                src="${photo.scaled(400, `${file}&t=1`)}"
                class="postimage"
                alt="${photo.slug}.jpg"
                title="${photo.slug}.jpg Viewed 83 times"
            /></a>
          </dt>
        </dl>`;
      });
      return html`<div id="p${n}" class="post">
        <dl class="postprofile">
          <dt>
            <a href="${profile}" class="avatar"
              ><img class="avatar" src="${face}" width="90" height="90" alt="User avatar"
            /></a>
          </dt>
          <dd>Posts: ${40 + user}</dd>
        </dl>
        <div class="postbody">
          <a href="/posting.php?mode=quote&p=${n}">Quote</a>
          <div class="content">More from the weekend <img class="smilies" src="${smiley}" alt=":)" /></div>
          <dl class="attachbox">
            <dt>Attachments</dt>
            <dd>${files}</dd>
          </dl>
        </div>
      </div>`;
    });
    const address = (n: number) => (n ? `${topic}&start=${n * 3}` : topic);
    inGroupsOf(3, posts).forEach((group, current) => {
      const pages = [0, 1, 2].map((n) =>
        n === current
          ? html`<li class="active"><span>${n + 1}</span></li>`
          : html`<li><a class="button" href="${address(n)}" role="button">${n + 1}</a></li>`,
      );
      site.page(
        address(current),
        html`${site.furniture.advert()}${group}
          <div class="pagination">
            <ul>
              ${pages}
            </ul>
          </div>`,
        { title: "Show us your weekend" },
      );
    });
    site.page("/posting.php", "<p>You need to login in order to quote posts within this forum.</p>", {
      title: "Login",
    });
    site.page("/", html`<a href="${topic}">Show us your weekend</a>`, { title: "Board index" });
  },
  async tour(visitor) {
    const start = visitor.page.url();
    await visitor.followEach(".thumbnail a");
    await visitor.page.goto(start);
    await visitor.followEach(".pagination a", ".thumbnail a");
  },
});
