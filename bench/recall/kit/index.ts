import type { Site } from "./site.ts";
import type { Visitor } from "./visitor.ts";

export { html, inGroupsOf, jsonAttribute } from "./html.ts";
export type { Photo } from "./pictures/photo.ts";
export { send } from "./routes.ts";
export type { Site, Visitor };

export type SiteDefinition = {
  /** The path that tools are given. Default: `/`. */
  readonly start?: string;
  /** Publishes every page and image. Handlers may use only the image URLs that were published here. */
  build(site: Site): void | Promise<void>;
  /** What a person does to see every picture at full size. `npm run check` holds the site to it. */
  tour(visitor: Visitor): Promise<void>;
};

export const defineSite = (definition: SiteDefinition) => definition;
