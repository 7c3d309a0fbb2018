import { RENDERING_PARAMETER, SIZE_PARAMETER } from "../size-words.ts";

/** One convention for naming thumbnails. It fits a URL when each of `host`, `path` and `query` that it has is found. */
export type Rule = {
  readonly name: string;
  readonly host?: RegExp;
  readonly path?: RegExp;
  readonly query?: RegExp;
  /** Best first. */
  readonly guesses: readonly Rewrite[];
};

export type Rewrite = {
  /** Replaces what the rule's `path` matched. */
  readonly path?: string;
  /** Replaces the whole query. */
  readonly query?: string;
  /** Takes out the parameters with these names. */
  readonly drop?: RegExp;
  /** Sets one parameter, as `name=value`. */
  readonly set?: string;
  /** The original's own URL is the first group of the rule's `path` or `query`. */
  readonly unwrap?: "path" | "query";
};

const paths = (...replacements: string[]): Rewrite[] => replacements.map((path) => ({ path }));

const SCALING = new RegExp(`${SIZE_PARAMETER.source}|${RENDERING_PARAMETER.source}`, "i");

const BY_HOST: readonly Rule[] = [
  {
    name: "blogger-path",
    // Blogs on their own domains proxy this layout, so it is not tied to Google's hosts.
    path: /\/(?:s[1-9]\d{1,4}|w\d{2,4}(?:-h\d{2,4})?)(?:-[a-z][a-z\d]{0,7}){0,6}(\/[^/]+)$/,
    guesses: paths("/s0$1"),
  },
  {
    name: "blogger-suffix",
    host: /\.(?:googleusercontent|ggpht|blogspot)\.com$/,
    path: /=[swh]\d[\w-]*$/,
    guesses: paths("=s0"),
  },
  { name: "photon", host: /^i\d\.wp\.com$/, path: /^\/(.+)/, guesses: [{ drop: SCALING }, { unwrap: "path" }] },
  {
    name: "squarespace",
    host: /\.squarespace(?:-cdn)?\.com$/,
    query: /(?:^|&)format=\d+w/,
    guesses: [{ query: "format=original" }, { query: "format=2500w" }, { query: "" }],
  },
  { name: "wix", host: /\.wixstatic\.com$/, path: /^(\/media\/[^/]+)\/v1\/.*/, guesses: paths("$1") },
  {
    name: "image-service",
    host: /\.imgix\.net$|^cdn\.sanity\.io$|\.ctfassets\.net$|^framerusercontent\.com$/,
    guesses: [{ query: "" }],
  },
  {
    name: "imagekit",
    host: /\.imagekit\.io$/,
    path: /\/tr:[^/]+|$/,
    guesses: [{ path: "", drop: /^tr$/ }],
  },
  { name: "storyblok", host: /\.storyblok\.com$/, path: /(\.\w{3,4})\/m(?:\/.*)?$/, guesses: paths("$1") },
  { name: "weserv", host: /(?:^|\.)(?:weserv|wsrv)\.nl$/, query: /(?:^|&)url=([^&]+)/, guesses: [{ unwrap: "query" }] },
  { name: "medium", host: /^miro\.medium\.com$/, path: /^\/v2\/(?:[a-z]+:[^/]+\/)+/, guesses: paths("/v2/") },
  {
    name: "pinterest",
    host: /^i\.pinimg\.com$/,
    path: /^\/\d+x\d*\/([^.]+)\.\w+$/,
    guesses: ["jpg", "png", "gif", "webp"].map((extension) => ({ path: `/originals/$1.${extension}` })),
  },
  {
    name: "twitter",
    host: /^pbs\.twimg\.com$/,
    query: /(?:^|&)name=(?!orig)/,
    guesses: ["orig", "4096x4096", "large"].map((size) => ({ set: `name=${size}` })),
  },
  {
    name: "flickr",
    host: /\.static\.?flickr\.com$/,
    // Sizes above `b` each have a secret of their own.
    path: /(\/\d+_[\da-f]+)(?:_[sqtmnwzc])?\.jpg$/,
    guesses: paths("$1_b.jpg"),
  },
  {
    name: "tumblr",
    host: /\.media\.tumblr\.com$/,
    path: /(\/tumblr_\w+)_(?:\d{3}|75sq)(\.\w+)$/,
    guesses: paths("$1_1280$2"),
  },
  { name: "tumblr-png", host: /\.media\.tumblr\.com$/, path: /(\/tumblr_\w+)\.pnj$/, guesses: paths("$1.png") },
  { name: "tumblr-gif", host: /\.media\.tumblr\.com$/, path: /(\/tumblr_\w+)\.gifv$/, guesses: paths("$1.gif") },
];

const PROXIES: readonly Rule[] = [
  { name: "cloudflare", path: /^\/cdn-cgi\/image\/[^/]+(\/.+)/, guesses: [{ unwrap: "path" }] },
  { name: "nuxt", path: /^\/_ipx\/[^/]+(\/.+)/, guesses: [{ unwrap: "path" }] },
  {
    name: "cloudinary-fetch",
    path: /\/image\/fetch\/(?:[^/]+\/){0,6}?(https?(?::|%3A).+)/i,
    guesses: [{ unwrap: "path" }],
  },
  {
    name: "thumbor",
    path: /^(?:\/thumbor)?\/(?:unsafe|[\w-]{1,40}=)\/(?:(?:-?\d*x-?\d*|\d+x\d+:\d+x\d+|fit-in|smart|trim|filters:[^/]*)\/){1,6}(.+)/,
    guesses: [{ unwrap: "path" }],
  },
  {
    // Next.js, Vercel, Netlify, TimThumb and forums all pass the original in a parameter.
    name: "image-proxy",
    query: /(?:^|&)(?:url|src|image|img)=((?:https?(?::|%3A)|\/|%2F)[^&]+)/i,
    guesses: [{ unwrap: "query" }],
  },
];

const BY_PATH: readonly Rule[] = [
  {
    name: "mediawiki",
    path: /\/thumb(\/[\da-f]\/[\da-f]{2}\/[^/]+)\/[^/]{0,40}\dpx-[^/]+$/,
    guesses: paths("$1"),
  },
  {
    name: "fandom",
    path: /\/revision\/latest(?:\/.*)?$/,
    guesses: [{ path: "/revision/latest", query: "format=original" }],
  },
  { name: "dokuwiki", path: /\/lib\/exe\/fetch\.php/, guesses: [{ drop: /^(?:w|h|tok)$/ }] },
  {
    name: "drupal",
    path: /\/styles\/[^/]+\/public\//,
    guesses: [{ path: "/", drop: /^(?:itok|h)$/ }],
  },
  {
    name: "ghost",
    path: /\/content\/images\/size\/[wh]\d[^/]*\/(?:format\/\w+\/)?/,
    guesses: paths("/content/images/"),
  },
  { name: "magento", path: /\/catalog\/product\/cache\/[\da-f]{32}\//, guesses: paths("/catalog/product/") },
  {
    name: "discourse",
    path: /\/optimized(\/\dX\/[\w/]+)_\d{1,2}_\d{1,5}x\d{1,5}(\.\w+)$/,
    guesses: paths("/original$1$2"),
  },
  { name: "piwigo", path: /\/_data\/i(\/.+)-[a-z\d]{2}(\.\w+)$/, guesses: paths("$1$2") },
  { name: "phoca", path: /\/thumbs\/phoca_thumb_[sml]_/, guesses: paths("/") },
  { name: "nextgen", path: /\/thumbs\/thumbs[_-]/, guesses: paths("/") },
  { name: "k2", path: /\/k2\/items\/cache\/([\da-f]+)_[A-Za-z]+(\.\w+)$/, guesses: paths("/k2/items/src/$1$2") },
  { name: "coppermine", path: /(\/albums\/(?:[^/]+\/){0,8})(?:thumb|normal)_([^/]+)$/, guesses: paths("$1$2") },
  {
    name: "iiif",
    path: /\/full\/(?:!?\d*,\d*|pct:[\d.]+)(\/0\/(?:default|native|color)\.\w+)$/,
    guesses: paths("/full/full$1", "/full/max$1"),
  },
  { name: "alibaba-oss", query: /x-oss-process=/, guesses: [{ drop: /^x-oss-process$/ }] },
  {
    name: "cloudinary",
    path: /\/image\/upload\/(?:(?:[a-z]|ar|bo|co|dpr|fl)_[^/]+\/)+/,
    guesses: paths("/image/upload/"),
  },
  {
    name: "shopify",
    path: /^(\/(?:s\/files|cdn\/shop)\/.+?)_(?:\d{1,5}x\d{0,5}|x\d{1,5}|pico|icon|thumb|small|compact|medium|large|grande)(?:_crop_[a-z]+)?(?:@\dx)?(\.\w+)$/,
    guesses: [{ path: "$1$2", drop: SCALING }],
  },
];

const GENERIC: readonly Rule[] = [
  {
    name: "size-parameters",
    query: /(?:^|&)(?:w|h|(?:max[-_]?|im)?(?:width|height)|wid|size|sz|resize|thumb|thumbnail)=/i,
    guesses: [{ drop: SCALING }],
  },
  { name: "format-copy", path: /(\.(?:jpe?g|png|gif))\.(?:webp|avif)$/i, guesses: paths("$1") },
  {
    // WordPress's own form. Its `-e<time>` edit mark stays: without it the picture is another crop.
    name: "size-suffix",
    path: /([^/])[-_]\d{2,4}x\d{2,4}(?:@\dx)?((?:\.[a-z]{3,4}){1,2})$/i,
    guesses: paths("$1$2"),
  },
  { name: "wordpress-scaled", path: /([^/])-scaled(\.\w{3,4})$/, guesses: paths("$1$2") },
  {
    name: "thumb-suffix",
    path: /([^/])[-_.](?:thumb|thumbnail|tn|th|small|sm|medium|preview)(\.\w{3,4})$/i,
    guesses: paths("$1$2"),
  },
  { name: "thumb-prefix", path: /\/(?:thumb|thumbnail|tn)[-_]([^/]+\.\w{3,4})$/i, guesses: paths("/$1") },
  {
    name: "thumbs-folder",
    path: /\/[._]?(?:thumbs?|thumbnails?|tn)\/([^/]+)$/i,
    guesses: paths("/$1", "/full/$1", "/large/$1"),
  },
];

/** The most telling first: a chain goes on with the first rule that fits. */
export const RULES: readonly Rule[] = [...PROXIES, ...BY_PATH, ...BY_HOST, ...GENERIC];
