import { activity, begin, held } from "./activity.ts";
import { controlOf, isDisplayed, listControls, tried, userSelectors } from "./controls.ts";
import { takeBlobs } from "./images.ts";
import { centreOf, choose, hitOn, press, pressKey } from "./input.ts";
import { listening, listensForPress } from "./listeners.ts";
import { listen, Promise, realNow, sleep, stringify } from "./natives.ts";
import { goNowhere, goToRoute, takeNavigations } from "./navigation.ts";
import { closeOverlay, dismissConsent, overlayOver, pressBack } from "./overlays.ts";
import type { Action, Outcome, PageApi, PageOptions, PageReport } from "./protocol.ts";
import { closest, indexOf, region, startRecording, stopRecording, takeRecords } from "./records.ts";
import { canScroll, scrollBack, scrollOn } from "./scroll.ts";
import { settle } from "./settle.ts";

/** How far the clock jumps, in milliseconds, past the last thing new. */
const HORIZON = {
  load: 12_000,
  route: 12_000,
  click: 3000,
  key: 3000,
  back: 3000,
  scroll: 2000,
  close: 1000,
  leave: 300,
  forget: 0,
  retire: 0,
};
const LOAD_PATIENCE = 15_000;
const DELIVERY_PATIENCE = 500;

type Attempt = {
  readonly element: Element;
  readonly members: Element[];
  readonly mutations: number;
  readonly images: number;
};

let attempt: Attempt | undefined;
/** The control whose click may have opened a layer. */
let opener: Element | undefined;
let overlay: Element | undefined;
let horizon = HORIZON.load;
let consentWall = false;
let cookiesReported = 0;

function begun(key: string): Attempt | undefined {
  const control = controlOf(key);
  if (!key.startsWith("next") && !key.startsWith("more")) tried.add(key);
  return control && { ...control, mutations: activity.mutations, images: activity.images };
}

async function load(options: PageOptions): Promise<void> {
  region.within = options.within;
  userSelectors.push(...options.click);
  for (const path of options.held) held.add(path);
  for (const key of options.tried) tried.add(key);
  if (document.readyState !== "complete") {
    await Promise.race([new Promise((resolve) => listen(window, "load", resolve)), sleep(LOAD_PATIENCE)]);
  }
  startRecording();
}

/** A module runs some time after its response was handed over, and import() cannot be watched. */
async function awaitDelivery(urls: readonly string[]): Promise<void> {
  const deadline = realNow() + DELIVERY_PATIENCE;
  while (urls.some((url) => performance.getEntriesByName(url).length === 0) && realNow() < deadline) await sleep(2);
  if (urls.length > 0) await sleep(10);
}

function click(key: string, sent: boolean): void {
  const option = controlOf(key)?.option;
  if (!sent) attempt = begun(key);
  if (!attempt) return;
  if (!overlay) opener = attempt.element;
  // A viewer opens outside the region that the user named, and still belongs to it.
  region.suspended = overlay !== undefined || /^(?:picture|preview)/.test(key);
  if (option !== undefined) choose(attempt.element as HTMLSelectElement, option);
  else if (!sent) press(attempt.element);
}

function leave(): void {
  [opener, overlay, consentWall] = [undefined, undefined, false];
  tried.clear();
  stopRecording();
  scrollBack();
  goNowhere();
}

async function enter(url: string): Promise<void> {
  stopRecording();
  goToRoute(url);
  // What stood in the document until now is no part of the new page.
  await settle(HORIZON.leave);
  startRecording();
}

async function act(action: Action): Promise<void> {
  if (action.do !== "wait") {
    horizon = HORIZON[action.do];
    region.suspended = overlay !== undefined;
    if (action.do !== "click") attempt = undefined;
  }
  switch (action.do) {
    case "load":
      return load(action.options);
    case "wait":
      return awaitDelivery(action.urls);
    case "scroll":
      return scrollOn();
    case "click":
      return click(action.key, action.sent === true);
    case "key":
      return action.sent ? undefined : pressKey(action.key, overlay);
    case "close":
      return overlay ? closeOverlay(overlay) : void pressBack();
    case "back":
      listen(window, "popstate", begin(DELIVERY_PATIENCE));
      return history.back();
    case "route":
      return enter(action.url);
    case "leave":
      return leave();
    case "forget":
      opener = undefined;
      return undefined;
    case "retire":
      return void tried.add(action.key);
  }
}

function outcomeOf({ element, members, mutations, images }: Attempt): Outcome {
  const showed = activity.images !== images;
  return {
    gone: !overlay && !members.some(isDisplayed),
    ignored: activity.mutations === mutations && closest(element, listensForPress, 2) !== undefined && !showed,
    showed,
    element: indexOf(element),
    members: showed ? members.flatMap((member) => indexOf(member) ?? []) : [],
  };
}

async function step(action: Action): Promise<string> {
  const { changes } = activity;
  await act(action);
  await settle(horizon);
  const isBetweenPages = action.do === "leave";
  for (let answer = dismissConsent(); answer; answer = dismissConsent()) {
    consentWall ||= answer === "hidden";
    await settle(HORIZON.load);
  }
  overlay = opener && overlayOver(opener);
  const report: PageReport = {
    url: location.href,
    elements: takeRecords(),
    blobs: takeBlobs(),
    navigations: takeNavigations(),
    controls: isBetweenPages ? [] : listControls(overlay),
    canScroll: !isBetweenPages && canScroll(),
    hasChanged: activity.changes !== changes,
    hasSetCookie: activity.cookies !== cookiesReported,
    hearsKeys: listening.keys || Boolean(window.onkeydown ?? document.onkeydown),
    overlay: overlay !== undefined,
    outcome: attempt && outcomeOf(attempt),
    held: [...held],
    consentWall,
    handlesErrors: listening.imageErrors || document.querySelector("img[onerror]") !== null,
  };
  cookiesReported = activity.cookies;
  // Old libraries give arrays a toJSON that would turn ours into strings.
  Reflect.deleteProperty(Array.prototype, "toJSON");
  return stringify(report);
}

function aim(key: string): { x: number; y: number } | undefined {
  const control = controlOf(key);
  if (!control || control.option !== undefined) return undefined;
  control.element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  if (!hitOn(control.element)) return undefined;
  attempt = begun(key);
  return centreOf(control.element);
}

export const api: PageApi = { step, aim };
