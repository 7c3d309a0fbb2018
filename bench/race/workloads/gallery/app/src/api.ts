export type Album = {
  readonly slug: string;
  readonly title: string;
  readonly description: string;
  readonly photoCount: number;
  readonly coverUrl: string;
};

export type AlbumPhoto = {
  readonly id: number;
  readonly title: string;
  readonly width: number;
  readonly height: number;
  readonly url: string;
  readonly thumbnailUrl: string;
};

export type Batch<T> = { readonly items: readonly T[]; readonly nextPage: number | null };

export async function getJson<T>(path: string, signal: AbortSignal): Promise<T> {
  const response = await fetch(`/api${path}`, { signal });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return (await response.json()) as T;
}
