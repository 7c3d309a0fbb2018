// Pages replace built-ins, and so do we. These are the originals.
export const { Event, MouseEvent, PointerEvent, KeyboardEvent, WheelEvent, Promise, Map, Set, URL } = window;
export const realSetTimeout = window.setTimeout.bind(window);
export const realClearTimeout = window.clearTimeout.bind(window);
export const realFrame = window.requestAnimationFrame.bind(window);
export const realNow = performance.now.bind(performance);
export const { stringify } = JSON;
export const styleOf = window.getComputedStyle.bind(window);

const addListener = Reflect.get(EventTarget.prototype, "addEventListener");

/** Listens without counting as one of the page's listeners. */
export function listen(target: EventTarget, type: string, listener: (event: Event) => void, capture = false): void {
  addListener.call(target, type, listener, capture);
}

const channel = new MessageChannel();
const post = channel.port2.postMessage.bind(channel.port2);
const waiting: (() => void)[] = [];
listen(channel.port1, "message", () => waiting.shift()?.());
channel.port1.start();

/** Lets the tasks that are already queued run. Unlike a timer, it is never delayed. */
export function tick(): Promise<void> {
  return new Promise((resolve) => {
    waiting.push(resolve);
    post(0);
  });
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => realSetTimeout(resolve, milliseconds));
}

type Method = (...args: never[]) => unknown;

/** Has `after` see each call of a built-in method, with its result. */
export function watch<Owner extends object, Name extends keyof Owner>(
  owner: Owner | undefined,
  name: Name,
  after: (self: Owner, args: unknown[], result: unknown) => void,
): void {
  const original = owner?.[name];
  if (!owner || typeof original !== "function") return;
  owner[name] = new Proxy(original as Method, {
    apply(target, self: Owner | undefined, args: unknown[]) {
      const result: unknown = Reflect.apply(target, self, args);
      after(self ?? owner, args, result);
      return result;
    },
  }) as Owner[Name];
}

/** Runs a callback of the page's, whose errors are the page's own. */
export function guarded(callback: () => unknown): void {
  try {
    callback();
  } catch (error) {
    reportError(error);
  }
}
