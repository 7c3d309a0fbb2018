export const IMAGE_TYPES = ["jpeg", "png", "gif", "webp", "avif", "heic", "tiff", "bmp", "ico", "jxl", "svg"] as const;
export type ImageType = (typeof IMAGE_TYPES)[number];

export type Size = { readonly width: number; readonly height: number };

/** A file's real type, and its size as displayed. */
export type Measure = Size & { readonly type: ImageType };

export type Proof = Measure & {
  readonly verified: "decoded" | "header";
  /** A tiny copy of the pixels, which nominates other versions. Absent where the type cannot be decoded. */
  readonly fingerprint: Uint8Array | undefined;
};

export function extensionOf(type: ImageType): string {
  return type === "jpeg" ? "jpg" : type === "tiff" ? "tif" : type;
}

/** A file's bytes, or the path of one too large to hold in memory. */
export type Source = Uint8Array | string;

/** What the catalog knows of a picture without opening its file. */
export type Printed = Size & { readonly fingerprint: Uint8Array };

export type Pixels = Printed & { readonly source: Source };
