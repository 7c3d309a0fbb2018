import { useState } from "react";

export function Thumbnail({ src, alt }: { src: string; alt: string }) {
  const [loaded, setLoaded] = useState(false);
  return (
    <div className={loaded ? "thumbnail loaded" : "thumbnail"}>
      <img src={src} alt={alt} loading="lazy" decoding="async" onLoad={() => setLoaded(true)} />
    </div>
  );
}
