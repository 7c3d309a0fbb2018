export const page = (body: string, head = ""): string =>
  `<!doctype html><html><head><title>Pictures</title>${head}</head><body>${body}</body></html>`;

export const images = (...urls: string[]): string => urls.map((url) => `<img src="${url}">`).join("\n");

export const links = (...urls: string[]): string => urls.map((url) => `<a href="${url}">Read on</a>`).join("\n");

export const thumbnail = (small: string, target: string): string => `<a href="${target}"><img src="${small}"></a>`;

/**
 * A page whose script can call `url(n)` and `show(n, parent?)` for the pictures of `photos(album, …)`.
 * The URLs are put together as it runs, so that reading the page's text finds none of them.
 */
export function scripted(album: string, script: string, body = ""): string {
  return page(`<main id="main">${body}</main><script>
    const url = (n) => ["", "p", "${album}", n + ".j" + "pg"].join("/");
    const show = (n, parent = main) =>
      parent.appendChild(Object.assign(new Image(240, 160), { src: url(n), style: "display: block" }));
    ${script}
  </script>`);
}
