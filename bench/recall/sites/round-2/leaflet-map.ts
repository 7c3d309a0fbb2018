// A walk on a Leaflet map. Each GeoJSON point has a popup whose thumbnail links to the original; the tiles are furniture.
import { defineSite, html } from "../../kit/index.ts";
import { artworkFile } from "../../kit/pictures/artwork.ts";

const tile = (n: number) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256"><rect width="256" height="256" fill="#f2efe9"/>
  <circle cx="${30 + n * 12}" cy="${220 - n * 11}" r="${24 + n * 2}" fill="#c8e6b0"/>
  <path d="M0 128Q128 ${n * 16} 256 128M128 0Q${256 - n * 16} 128 128 256" fill="none" stroke="#fcd6a4" stroke-width="6"/></svg>`;

export default defineSite({
  build(site) {
    for (let x = 4088; x <= 4103; x++) {
      for (let y = 2718; y <= 2730; y++) {
        site.decoration(`${site.otherOrigin}/tiles/13/${x}/${y}.png`, artworkFile(tile((x % 2) * 8 + (y % 2) * 4)));
      }
    }
    const features = site.photos(12).map((photo, n) => ({
      type: "Feature",
      geometry: { type: "Point", coordinates: [-0.045 + (n % 4) * 0.03, 51.485 + Math.floor(n / 4) * 0.008] },
      properties: { name: photo.title, thumbnail: photo.cropped(240, 180), photo: photo.full() },
    }));
    site.json("/data/walk.geojson", { type: "FeatureCollection", features });
    site.page(
      "/",
      html`<p>Click a marker to see the view from there.</p>
        <div id="map" style="height: 560px"></div>
        ${site.furniture.comments()}
        <script type="module">
          const map = L.map("map", {
            attributionControl: false,
            minZoom: 13,
            maxZoom: 13,
            maxBounds: [
              [51.45, -0.15],
              [51.55, 0.15],
            ],
          }).setView([51.505, 0], 13);
          L.tileLayer("${site.otherOrigin}/tiles/{z}/{x}/{y}.png").addTo(map);
          L.geoJSON(await (await fetch("/data/walk.geojson")).json(), {
            onEachFeature({ properties: { name, thumbnail, photo } }, layer) {
              layer.bindPopup(
                '<a href="' +
                  photo +
                  '" target="_blank"><img src="' +
                  thumbnail +
                  '" width="240" height="180"></a><br>' +
                  name,
              );
            },
          }).addTo(map);
        </script>`,
      { title: "The river walk", head: site.library("leaflet/dist/leaflet.css", "leaflet/dist/leaflet.js") },
    );
  },
  async tour(visitor) {
    for (const marker of await visitor.page.locator(".leaflet-marker-icon").all()) {
      await marker.click();
      await visitor.pause(400);
      const opening = visitor.page.waitForEvent("popup");
      await visitor.click(".leaflet-popup-content a");
      await using tab = await opening;
      await tab.waitForLoadState();
      await visitor.click(".leaflet-popup-close-button");
    }
  },
});
