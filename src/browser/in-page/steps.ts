import { activity, begin, held } from "./activity.ts";
import { controlOf, isDisplayed, listControls, tried, userSelectors } from "./controls.ts";
import { takeBlobs } from "./images.ts";
import { centreOf, choose, hitOn, press, pressKey } from "./input.ts";
import { listening, listensForPress } from "./listeners.ts";
import { listen, Promise, realNow, sleep, stringify } from "./natives.ts";
import { goNowhere, goToRoute, takeNavigations } from "./navigation.ts";
import { closeOverlay, dismissConsent, overlayOver, pressBack } from "./overlays.ts";
import { PATIENCE } from "./patience.ts";
import type { Action, Control, Outcome, PageApi, PageOptions, PageReport } from "./protocol.ts";
import { catchUp, closest, indexOf, region, startRecording, stopRecording, takeRecords } from "./records.ts";
import { answer } from "./relay.ts";
import { canScroll, findBoxes, hasRoomToScroll, scrollBack, scrollOn } from "./scroll.ts";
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
  salvage: 0,
};
/** Milliseconds. A survey that takes longer is left out of most scrolls, or a long feed would cost its length squared. */
const CHEAP_SURVEY = 15;
const SCROLLING_PER_SURVEY = 4;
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
let stepsBegun = 0;
let deadline = 0;
let surveyDue = 0;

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
    await Promise.race([new Promise((resolve) => listen(window, "load", resolve)), sleep(PATIENCE.load)]);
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
  await settle(HORIZON.leave, deadline);
  startRecording();
  await settle(HORIZON.route, deadline);
  findBoxes();
  // Where the window shows all there is, its one scroll is not worth a step and a survey of its own.
  if (!hasRoomToScroll()) scrollOn(false);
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
      return scrollOn(action.toEnd);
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
    case "salvage":
      return catchUp();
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

/** Goes through the whole document for what can be scrolled and pressed. */
async function survey(): Promise<Control[]> {
  for (let way = dismissConsent(); way && realNow() < deadline + PATIENCE.busy; way = dismissConsent()) {
    consentWall ||= way === "hidden";
    await settle(HORIZON.load, deadline);
  }
  const began = realNow();
  overlay = opener && overlayOver(opener);
  findBoxes();
  const controls = listControls(overlay);
  const cost = realNow() - began;
  surveyDue = cost < CHEAP_SURVEY ? 0 : realNow() + SCROLLING_PER_SURVEY * cost;
  return controls;
}

async function step(action: Action): Promise<string> {
  const { changes, firsts } = activity;
  const turn = ++stepsBegun;
  deadline = realNow() + PATIENCE.step;
  await act(action);
  if (action.do !== "salvage") await settle(horizon, deadline);
  const isOver = action.do === "leave" || action.do === "salvage";
  const scrollsOn = action.do === "scroll" && !action.toEnd && realNow() < surveyDue && canScroll();
  const controls = isOver || scrollsOn ? [] : await survey();
  // Nobody waits for a step that was given up, so it must not take the records.
  if (turn !== stepsBegun) return "";
  const report: PageReport = {
    url: location.href,
    elements: takeRecords(),
    blobs: takeBlobs(),
    navigations: takeNavigations(),
    controls,
    canScroll: !isOver && canScroll(),
    hasChanged: activity.changes !== changes,
    hasFirsts: activity.firsts !== firsts,
    isLoading: document.readyState !== "complete",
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

function aim(key: string): string {
  const control = controlOf(key);
  if (!control || control.option !== undefined) return "";
  control.element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  if (!hitOn(control.element)) return "";
  attempt = begun(key);
  const { x, y } = centreOf(control.element);
  return `${x} ${y}`;
}

export const api: PageApi = { step, aim, answer };
