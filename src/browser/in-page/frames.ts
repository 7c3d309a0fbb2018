import { activity } from "./activity.ts";
import { hasTimerWithin, now, schedule } from "./clock.ts";
import { Event, guarded, Map, Promise, realFrame, realSetTimeout, Set, watch } from "./natives.ts";
import { deliverObservations, imitateObservers } from "./observers.ts";
import { roots } from "./records.ts";

const callbacks = new Map<number, FrameRequestCallback>();
const scrolled = new Set<EventTarget>();
let lastId = 0;
let isFrameDue = false;
let framesRun = 0;
let framesInARow = 0;
let drawnAt = -1;
let lastDrawn = 0;
let isLean = false;

function requestFrame(callback: FrameRequestCallback): number {
  callbacks.set(++lastId, callback);
  if (isFrameDue) return lastId;
  isFrameDue = true;
  const frame = framesRun;
  const runOnce = (): void => (frame === framesRun ? runCallbacks() : undefined);
  // A long run of frames is an animation, and longer steps end it sooner.
  schedule(runOnce, framesInARow < 8 ? 16 : 100);
  // A real frame runs the observers, and must run the callbacks before them.
  if (!isLean) realFrame(runOnce);
  return lastId;
}

function runCallbacks(): void {
  isFrameDue = false;
  framesRun++;
  framesInARow++;
  const due = [...callbacks];
  for (const [id, callback] of due) if (callbacks.delete(id)) guarded(() => callback(now()));
  if (callbacks.size === 0) framesInARow = 0;
}

export function noteScroll(target: EventTarget): void {
  scrolled.add(target === window || target === document.scrollingElement ? document : target);
  activity.mutations++;
}

/** While the page animates, a frame for each of its steps would only cost time. */
export function isAnimating(): boolean {
  return (isFrameDue || hasTimerWithin(50)) && now() - lastDrawn < (framesInARow < 8 ? 400 : 2000);
}

/** Does what drawing a frame would set off. False when the page has not changed since the last one. */
export async function drawFrame(): Promise<boolean> {
  if (drawnAt === activity.mutations) return false;
  [drawnAt, lastDrawn] = [activity.mutations, now()];
  const finished = finishAnimations();
  if (!isLean) {
    await new Promise((resolve) => {
      realFrame(() => realFrame(resolve));
      realSetTimeout(resolve, 1000);
    });
    return true;
  }
  for (const [target, event] of finished) target.dispatchEvent(event);
  const targets = [...scrolled];
  scrolled.clear();
  for (const target of targets) {
    for (const type of ["scroll", "scrollend"]) target.dispatchEvent(new Event(type, { bubbles: target === document }));
  }
  deliverObservations();
  return true;
}

function finishAnimations(): [EventTarget, Event][] {
  const ends: [EventTarget, Event][] = [];
  // All are looked at before any is finished, as each look after a change has styles worked out again.
  const running = roots
    .flatMap((root) => root.getAnimations())
    .filter(({ playState, effect }) => playState === "running" && effect?.getComputedTiming().endTime !== Infinity);
  for (const animation of running) {
    const effect = animation.effect as KeyframeEffect | null;
    if (!effect?.target) continue;
    guarded(() => animation.finish());
    if (animation instanceof CSSTransition) {
      const init = { bubbles: true, propertyName: animation.transitionProperty };
      ends.push([effect.target, new TransitionEvent("transitionend", init)]);
    } else if (animation instanceof CSSAnimation) {
      const init = { bubbles: true, animationName: animation.animationName };
      ends.push([effect.target, new AnimationEvent("animationend", init)]);
    } else {
      ends.push([animation, new Event("finish")]);
    }
  }
  return ends;
}

/** Scrolling by the page itself: at once, as smooth scrolling needs frames, and with its event. */
function imitateScrolling(): void {
  for (const owner of [window, Element.prototype] as Pick<Window, "scroll" | "scrollTo" | "scrollBy">[]) {
    for (const name of ["scroll", "scrollTo", "scrollBy"] as const) {
      watch(owner, name, (target) => noteScroll(target as unknown as EventTarget));
    }
  }
  for (const name of ["scrollTop", "scrollLeft"]) {
    const property = Object.getOwnPropertyDescriptor(Element.prototype, name)!;
    watch(property, "set", (element) => noteScroll(element as unknown as Element));
    Object.defineProperty(Element.prototype, name, property);
  }
}

export function installFrames(lean: boolean): void {
  isLean = lean;
  // On the page's clock in both kinds of tab, or an animation would hold up settling in real time.
  Object.assign(window, {
    requestAnimationFrame: requestFrame,
    cancelAnimationFrame: (id: number) => callbacks.delete(id),
  });
  watch(Element.prototype, "animate", () => activity.mutations++);
  // A view transition waits for a frame before it calls back. Without the method, pages update at once.
  Reflect.deleteProperty(Document.prototype, "startViewTransition");
  if (!lean) return;
  imitateObservers();
  imitateScrolling();
}
