document.querySelectorAll("[data-gallery]").forEach(async (gallery) => {
  const response = await fetch(`/api/galleries/${gallery.dataset.gallery}`);
  for (const { thumbnail, url, caption } of await response.json()) {
    const link = Object.assign(document.createElement("a"), { href: url });
    link.append(Object.assign(new Image(), { loading: "lazy", src: thumbnail, alt: caption }));
    gallery.append(link);
  }
});
