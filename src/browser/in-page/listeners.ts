import { watch } from "./natives.ts";

const PRESS = /^(?:click|mousedown|mouseup|pointerdown|pointerup)$/;

const pressable = new WeakSet<EventTarget>();

export const listening = { scroll: false, keys: false, imageErrors: false };

export function listensForPress(target: EventTarget): boolean {
  return pressable.has(target) || typeof (target as HTMLElement).onclick === "function";
}

export function trackListeners(): void {
  watch(EventTarget.prototype, "addEventListener", (self, [type]) => {
    const target = self === EventTarget.prototype ? window : self;
    if (PRESS.test(String(type))) pressable.add(target);
    else if (type === "scroll" && (target === window || target === document)) listening.scroll = true;
    else if (
      /^key(?:down|up)$/.test(String(type)) &&
      ([window, document, document.body] as EventTarget[]).includes(target)
    )
      listening.keys = true;
    else if (type === "error") listening.imageErrors = true;
  });
}
