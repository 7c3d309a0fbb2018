import { type ReactNode, useEffect, useRef, useState } from "react";
import { type Batch, getJson } from "./api.ts";

/** Loads the first batch at once, and each later one when `sentinel` nears the viewport. */
export function useInfiniteList<T>(path: string): { items: readonly T[]; sentinel: ReactNode } {
  const [{ items, nextPage }, setList] = useState<Batch<T>>({ items: [], nextPage: 1 });
  const [failed, setFailed] = useState(false);
  const marker = useRef<HTMLParagraphElement>(null);

  useEffect(() => {
    if (nextPage === null || !marker.current) return;
    const controller = new AbortController();
    const observer = new IntersectionObserver(
      (entries) => {
        if (entries.some((entry) => entry.isIntersecting)) void load();
      },
      { rootMargin: "300px" },
    );
    async function load() {
      observer.disconnect();
      try {
        const batch = await getJson<Batch<T>>(`${path}?page=${nextPage}`, controller.signal);
        setList((list) => ({ items: [...list.items, ...batch.items], nextPage: batch.nextPage }));
      } catch {
        if (!controller.signal.aborted) setFailed(true);
      }
    }

    if (nextPage === 1) void load();
    else observer.observe(marker.current);
    return () => {
      observer.disconnect();
      controller.abort();
    };
  }, [path, nextPage]);

  const sentinel = nextPage !== null && (
    <p ref={marker} className="status">
      {failed ? "Something went wrong. Reload the page to try again." : "Loading…"}
    </p>
  );
  return { items, sentinel };
}
