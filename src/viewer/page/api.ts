import { useEffect, useState } from "preact/hooks";
import type { Api } from "../protocol.ts";

export async function ask<Name extends keyof Api>(
  name: Name,
  query: Api[Name][0],
  signal?: AbortSignal,
): Promise<Api[Name][1]> {
  const response = await fetch(`/api/${name}?${new URLSearchParams(query as Record<string, string>)}`, {
    signal,
  }).catch((cause: unknown) => {
    throw new Error("The viewer has stopped. Start it again with bowerbird view.", { cause });
  });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as Api[Name][1];
}

type Asking = { readonly delay?: number; readonly refresh?: unknown };
type Answer<Value> = { readonly value?: Value; readonly problem?: string; readonly key?: string };

/** The latest answer, which stays while the next is on its way. With no query, nothing is asked. */
export function useAnswer<Name extends keyof Api>(
  name: Name,
  query: Api[Name][0] | undefined,
  { delay = 0, refresh }: Asking = {},
): Answer<Api[Name][1]> & { readonly isCurrent: boolean } {
  const [answer, setAnswer] = useState<Answer<Api[Name][1]>>({});
  const key = JSON.stringify(query);
  useEffect(() => {
    if (!query) return setAnswer({});
    const controller = new AbortController();
    const { signal } = controller;
    const timer = setTimeout(() => {
      ask(name, query, signal).then(
        (value) => setAnswer({ value, key }),
        (error: Error) => signal.aborted || setAnswer({ problem: error.message, key }),
      );
    }, delay);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [name, key, refresh]);
  return { ...answer, isCurrent: answer.key === key };
}

/** A number that grows every few seconds while `isOn`, and once more when that ends. */
export function useBeat(isOn: boolean): number {
  const [beat, setBeat] = useState(0);
  useEffect(() => {
    if (!isOn) return;
    const next = () => setBeat((last) => last + 1);
    const timer = setInterval(next, 3000);
    return () => {
      clearInterval(timer);
      next();
    };
  }, [isOn]);
  return beat;
}
