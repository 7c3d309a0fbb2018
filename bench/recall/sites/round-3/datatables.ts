// A herbarium's catalogue in DataTables, paged on the server. Each row's thumbnail links to the specimen's record.
import { defineSite, html, send } from "../../kit/index.ts";

export default defineSite({
  build(site) {
    const rows = site.photos(22).map((photo, n) => {
      const number = `H${4100 + n * 3}`;
      site.page(
        `/specimen/${number}`,
        html`<a class="scan" href="${photo.full()}"><img src="${photo.scaled(500)}" alt="${number}" /></a>
          <dl>
            <dt>Locality</dt>
            <dd>${photo.title}</dd>
          </dl>`,
        { title: number },
      );
      return { number, locality: photo.title, thumbnail: photo.scaled(110) };
    });
    site.route("/specimens.json", (_, response, { searchParams }) => {
      const [draw, start, length] = ["draw", "start", "length"].map((name) => Number(searchParams.get(name)));
      const data = rows.slice(start, start! + (length || 10));
      send(response, ".json", JSON.stringify({ draw, recordsTotal: rows.length, recordsFiltered: rows.length, data }));
    });
    site.page(
      "/",
      html`<table id="specimens" class="display">
          <thead>
            <tr>
              <th>Image</th>
              <th>Number</th>
              <th>Locality</th>
            </tr>
          </thead>
        </table>
        <script>
          new DataTable("#specimens", {
            ajax: "/specimens.json",
            serverSide: true,
            ordering: false,
            searching: false,
            columns: [
              {
                data: "thumbnail",
                render: (src, type, row) => '<a href="/specimen/' + row.number + '"><img src="' + src + '" alt=""></a>',
              },
              { data: "number" },
              { data: "locality" },
            ],
          });
        </script>`,
      {
        title: "Herbarium",
        head: site.library(
          "datatables.net-dt/css/dataTables.dataTables.min.css",
          "datatables.net/js/dataTables.min.js",
        ),
      },
    );
  },
  async tour(visitor) {
    const start = visitor.page.url();
    for (const page of [0, 1, 2]) {
      await visitor.page.goto(start);
      await visitor.pause(500);
      await visitor.keepClicking(".dt-paging-button.next", page);
      await visitor.followEach("tbody a", ".scan");
    }
  },
});
