// A Spanish bicycle shop: Keen-Slider's lazy-loading example, with tabs that fetch the slides of another colour.
import { defineSite, html } from "../../kit/index.ts";

const colours = { negro: "black", rojo: "firebrick", verde: "seagreen" };

export default defineSite({
  build(site) {
    for (const colour of Object.keys(colours)) {
      site.json(`/api/variantes/${colour}`, { imagenes: site.photos(5).map((photo) => photo.full()) });
    }
    site.page(
      "/",
      html`<div class="keen-slider" style="height: 480px"></div>
        <button class="arrow arrow--left" aria-label="Anterior">‹</button>
        <button class="arrow arrow--right" aria-label="Siguiente">›</button>
        <div role="tablist" aria-label="Color">
          ${Object.entries(colours).map(([name, css]) => html`<button role="tab" data-colour="${name}" style="border-bottom: 6px solid ${css}">${name}</button>`)}
        </div>
        <form method="post" action="/cesta"><button>Comprar</button></form>
        ${site.furniture.comments()}
        <script type="module">
          const container = document.querySelector(".keen-slider");
          const tabs = document.querySelectorAll("[role=tab]");
          let slider;
          async function show(tab) {
            for (const other of tabs) other.ariaSelected = other === tab;
            const { imagenes } = await (await fetch("/api/variantes/" + tab.dataset.colour)).json();
            slider?.destroy();
            container.innerHTML =
              '<div class="keen-slider__slide"><img alt="" style="width: 100%; height: 100%; object-fit: contain"></div>'.repeat(
                imagenes.length,
              );
            const load = ({ slides, track }) =>
              (slides[track.details.rel].firstChild.src = imagenes[track.details.rel]);
            slider = new KeenSlider(container, { loop: true, created: load, animationEnded: load });
          }
          for (const tab of tabs) tab.addEventListener("click", () => show(tab));
          document.querySelector(".arrow--left").addEventListener("click", () => slider.prev());
          document.querySelector(".arrow--right").addEventListener("click", () => slider.next());
          show(tabs[0]);
        </script>`,
      {
        title: "Bicicleta urbana",
        head: site.library("keen-slider/keen-slider.min.css", "keen-slider/keen-slider.js"),
      },
    );
  },
  async tour(visitor) {
    for (const colour of Object.keys(colours)) {
      await visitor.click(`[data-colour=${colour}]`);
      for (let step = 0; step < 4; step++) {
        await visitor.click(".arrow--right");
        await visitor.pause(600);
      }
    }
  },
});
