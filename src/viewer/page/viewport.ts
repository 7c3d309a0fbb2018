import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** Scrolling by less than this draws nothing anew. */
const SCROLL_STEP = 120;

/** The element's width, and the stretch of it that the window shows. */
export function useViewport(element: RefObject<HTMLElement | null>): { width: number; top: number; bottom: number } {
  const [width, setWidth] = useState(0);
  const [top, setTop] = useState(0);
  const [height, setHeight] = useState(innerHeight);
  useLayoutEffect(() => {
    const measure = (): void => {
      const box = element.current!.getBoundingClientRect();
      setWidth(box.width);
      setTop(Math.floor(-box.top / SCROLL_STEP) * SCROLL_STEP);
      setHeight(innerHeight);
    };
    const controller = new AbortController();
    for (const name of ["scroll", "resize"]) addEventListener(name, measure, { signal: controller.signal });
    const observer = new ResizeObserver(measure);
    observer.observe(document.body);
    measure();
    return () => {
      controller.abort();
      observer.disconnect();
    };
  }, []);
  return { width, top, bottom: top + height + SCROLL_STEP };
}
