// react-window: only the rows in view exist, and each row makes its image's address from an id.
import { defineSite, html } from "../../kit/index.ts";

export default defineSite({
  async build(site) {
    const rows = site.photos(40).map((photo) => {
      photo.full(`/files/${photo.id}/content`);
      return { id: photo.id, title: photo.title };
    });
    const head = await site.bundle(`
      import { createRoot } from "react-dom/client";
      import { List } from "react-window";
      function Row({ index, style, ariaAttributes, rows }) {
        const { id, title } = rows[index];
        return <div style={style} {...ariaAttributes}><img src={"/files/" + id + "/content"} alt={title} height={240} /> {title}</div>;
      }
      const rows = JSON.parse(document.getElementById("state").textContent);
      createRoot(document.getElementById("root")).render(
        <List rowComponent={Row} rowCount={rows.length} rowHeight={250} rowProps={{ rows }} style={{ height: 560 }} />,
      );`);
    site.page(
      "/",
      html`<div id="root"></div>
        <script id="state" type="application/json">
          ${JSON.stringify(rows)}
        </script>`,
      { head },
    );
  },
  tour: (visitor) => visitor.scroll("#root > div"),
});
