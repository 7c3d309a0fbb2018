const IMAGE_EXTENSION = /\.(?:jpe?g|jpe|jfif|a?png|gif|webp|avif|hei[cf]|tiff?|bmp|ico|jxl|svg)(?=$|[?#&/:!@~])/i;
const IMAGE_PATH = /^[^?#]*\.(?:jpe?g|jpe|jfif|a?png|gif|webp|avif|hei[cf]|tiff?|bmp|ico|jxl|svg)(?:$|[?#])/i;
const OTHER_FILE =
  /^[^?#]*\.(?:zip|gz|tgz|bz2|xz|7z|rar|tar|iso|dmg|exe|msi|apk|deb|rpm|pdf|epub|docx?|xlsx?|pptx?|od[tsp]|mp[34]|m4[av]|mov|avi|mkv|webm|og[gv]|wav|flac|m3u8|vtt|woff2?|[ot]tf|eot|css|m?js|map|wasm|swf|ics|csv|psd)(?:$|[?#])/i;

/** The path ends in an image's extension. Only the bytes can prove it. */
export function namesImage(url: string): boolean {
  return url.startsWith("data:image/") || url.startsWith("blob:") || IMAGE_PATH.test(url);
}

/** An image's extension stands anywhere in it, as in the URLs of resizing proxies. */
export function mentionsImage(url: string): boolean {
  return url.startsWith("data:image/") || url.startsWith("blob:") || IMAGE_EXTENSION.test(url);
}

/** The path ends in the extension of something that is neither a page nor an image. */
export function namesOtherFile(url: string): boolean {
  return OTHER_FILE.test(url);
}

/** The URL less its last name and its numbers: equal for the files of one folder or series. */
export function folderShape(url: string): string {
  const [path = ""] = url.split("?", 1);
  return path.slice(0, path.lastIndexOf("/") + 1).replace(/\d+/g, "0");
}

const ACTION_WORD =
  /(?:^|[^a-z])(?:log[-_]?(?:out|off)|sign[-_]?(?:out|off)|delete|destroy|remove|trash|(?:un)?subscribe|(?:un|dis)?like|(?:up|down)?vote|(?:un)?follow|(?:un)?favou?rite|add[-_]?to[-_]?(?:cart|basket|wishlist)|cart\/add|checkout|purchase|buy|deactivate|revoke|mark[-_]?read|abmelden|ausloggen|loeschen|deconnexion|supprimer|cerrar[-_]?sesion|eliminar|borrar|uitloggen|wyloguj)(?:$|[/?&=#.;_]|-(?:\d|all|account|item|photo|image|picture|album|post|comment|user))/i;
const ACTION_TOKEN = /[?&;][\w-]{0,64}(?:nonce|csrf|xsrf|authenticity|sesskey|form_?key|securitytoken)[\w-]{0,64}=/i;

/** Asking for it could change something for a signed-in user. */
export function namesAction(url: URL): boolean {
  return ACTION_WORD.test(url.pathname + url.search);
}

export function carriesActionToken(url: URL): boolean {
  return ACTION_TOKEN.test(url.search);
}

const SIGNATURE =
  /(?<=[?&])(?:sig(?:nature)?|s|token|exp(?:ires?|iry)?|e|policy|hmac|auth\w*|x-(?:amz|goog)-[\w-]+|key-pair-id|md5|s[et]|o[eh])=[^&]*&?/gi;

/** Differs from the URL if its query holds a signature or an expiry, so that its page may hand out a fresh one. */
export function withoutSignature(url: string): string {
  return url.includes("?") ? url.replace(SIGNATURE, "") : url;
}
