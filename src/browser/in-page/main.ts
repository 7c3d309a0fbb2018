import { trackActivity } from "./activity.ts";
import { installClock } from "./clock.ts";
import { installFrames } from "./frames.ts";
import { installImages } from "./images.ts";
import { trackListeners } from "./listeners.ts";
import { holdPage } from "./navigation.ts";
import { installRecords, recordDetached } from "./records.ts";
import { relayFetches } from "./relay.ts";
import { api } from "./steps.ts";

/** Set by the code that injects this bundle. */
declare const isLeanTab: boolean;

function addStyle(): void {
  const sheet = new CSSStyleSheet();
  // Images that never load would take no room, and a list of them would never fill the window.
  const standIn = isLeanTab ? ":where(img){contain:size;contain-intrinsic-size:300px 200px}" : "";
  sheet.replaceSync(`*{scroll-behavior:auto!important}${standIn}`);
  document.adoptedStyleSheets = [sheet];
}

/** Playwright would carry every message over to Node, and keep its arguments alive. */
function muteConsole(): void {
  for (const name of Object.keys(console)) {
    if (name !== "createTask" && typeof Reflect.get(console, name) === "function")
      Reflect.set(console, name, () => undefined);
  }
}

muteConsole();
if (window === window.top && location.protocol.startsWith("http")) {
  performance.setResourceTimingBufferSize(100_000);
  relayFetches();
  trackActivity();
  trackListeners();
  installClock();
  installFrames(isLeanTab);
  installRecords();
  installImages(isLeanTab, recordDetached);
  holdPage();
  addStyle();
  Object.defineProperty(window, "__bowerbird", { value: Object.freeze(api) });
}
