// Yet Another React Lightbox over an API. The grid shows the first six pictures; the rest are only in the lightbox.
import { defineSite } from "../../kit/index.ts";

export default defineSite({
  async build(site) {
    const slides = site.photos(14).map((photo) => {
      const size = (width: number, src: string) => ({
        src,
        width,
        height: Math.round((width * photo.height) / photo.width),
      });
      const full = size(photo.width, photo.full());
      return { ...full, alt: photo.title, srcSet: [size(320, photo.scaled(320)), size(640, photo.scaled(640)), full] };
    });
    site.json("/api/photos", { slides });
    const head = await site.bundle(`
      import { useEffect, useState } from "react";
      import { createRoot } from "react-dom/client";
      import Lightbox from "yet-another-react-lightbox";
      import "yet-another-react-lightbox/styles.css";
      function App() {
        const [slides, setSlides] = useState([]);
        const [index, setIndex] = useState(-1);
        useEffect(() => { fetch("/api/photos").then((r) => r.json()).then((body) => setSlides(body.slides)); }, []);
        return <>
          <div className="grid">
            {slides.slice(0, 6).map((slide, n) => (
              <button key={n} type="button" onClick={() => setIndex(n)}><img src={slide.srcSet[0].src} alt={slide.alt} /></button>
            ))}
          </div>
          <Lightbox open={index >= 0} index={index} close={() => setIndex(-1)} slides={slides} />
        </>;
      }
      createRoot(document.getElementById("root")).render(<App />);`);
    site.page("/", '<div id="root"></div>', { head });
  },
  tour: (visitor) => visitor.stepThrough(".grid button", ".yarl__slide_current img", 13),
});
