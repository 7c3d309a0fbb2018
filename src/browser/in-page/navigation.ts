import { listen, URL } from "./natives.ts";

const stopped: string[] = [];

export function takeNavigations(): string[] {
  return stopped.splice(0);
}

/** Keeps the page in place: where it wanted to go becomes a link, and no form is ever sent. */
export function holdPage(): void {
  listen(window, "submit", (event) => event.preventDefault(), true);
  HTMLFormElement.prototype.submit = () => undefined;
  listen(navigation, "navigate", (event) => {
    const { destination, formData, navigationType } = event as NavigateEvent;
    if (destination.sameDocument || !event.cancelable) return;
    event.preventDefault();
    if (!formData) stopped.push(navigationType === "reload" ? location.href : destination.url);
  });
  // A link that asks for a new tab would escape the event above.
  listen(
    window,
    "click",
    (event) =>
      event
        .composedPath()
        .forEach((each) => each instanceof HTMLAnchorElement && each.target && (each.target = "_self")),
    true,
  );
  Object.assign(window, {
    open(url?: string | URL): null {
      if (url) stopped.push(URL.parse(url, document.baseURI)?.href ?? "");
      return null;
    },
    alert: () => undefined,
    confirm: () => false,
    prompt: () => null,
    print: () => undefined,
  });
  // Either would need a frame, and a real click.
  Element.prototype.requestFullscreen = () => Promise.resolve();
  navigator.sendBeacon = () => true;
}

/** Goes to a route as the page's own history would. */
export function goToRoute(url: string): void {
  const oldURL = location.href;
  history.replaceState(history.state, "", url);
  dispatchEvent(new PopStateEvent("popstate", { state: history.state }));
  if (location.hash !== "") dispatchEvent(new HashChangeEvent("hashchange", { oldURL, newURL: location.href }));
}

/** A route that no app knows, so that it takes down the view with all its state. */
export function goNowhere(): void {
  goToRoute(/^#[/!]/.test(location.hash) ? "#/-/-/-" : "-/-/-");
}
