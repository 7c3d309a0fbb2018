import { loadPhotos, type Photo } from "../photos/library.ts";
import { seededRandom } from "../random.ts";
import { paragraph, sentence, slugify, title } from "../words.ts";

const POST_COUNT = 366;
const POSTS_WITH_GALLERY = new Set([40, 130, 220, 310]);
const GALLERY_SIZE = 12;

export type Upload = {
  readonly photo: Photo;
  readonly caption: string;
  readonly paths: { readonly small: string; readonly medium: string; readonly full: string };
};

export type Post = {
  readonly id: number;
  readonly path: string;
  readonly title: string;
  readonly date: string;
  readonly summary: string;
  readonly sections: readonly { readonly text: string; readonly upload: Upload }[];
  /** Shown only by a script. Empty in most posts. */
  readonly gallery: readonly Upload[];
};

/** Newest first. */
export async function writePosts(): Promise<Post[]> {
  const random = seededRandom("blog");
  const plans = Array.from({ length: POST_COUNT }, (_, index) => ({
    id: index + 1,
    inline: random.integer(3, 10),
    scripted: POSTS_WITH_GALLERY.has(index + 1) ? GALLERY_SIZE : 0,
  }));
  const photos = await loadPhotos(plans.reduce((sum, { inline, scripted }) => sum + inline + scripted, 0));

  const posts = plans.map(({ id, inline, scripted }): Post => {
    const date = new Date(Date.UTC(2020, 0, id * 4)).toISOString().slice(0, 10);
    const month = date.slice(0, 7).replace("-", "/");
    const upload = (photo: Photo): Upload => {
      const stem = `/uploads/${month}/dsc${String(photo.id).padStart(5, "0")}`;
      const paths = { small: `${stem}-400x267.jpg`, medium: `${stem}-800x533.jpg`, full: `${stem}.jpg` };
      return { photo, caption: title(random), paths };
    };
    const name = title(random);
    return {
      id,
      path: `/${month}/${slugify(name)}-${id}/`,
      title: name,
      date,
      summary: sentence(random),
      sections: photos.splice(0, inline).map((photo) => ({ text: paragraph(random), upload: upload(photo) })),
      gallery: photos.splice(0, scripted).map(upload),
    };
  });
  return posts.toReversed();
}
