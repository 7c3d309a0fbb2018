import type { ElementRecord } from "../../extract/types.ts";

export type PageOptions = {
  readonly click: readonly string[];
  readonly within: string | undefined;
  /** Paths that were seen to hold a request open, so that none waits for them again. */
  readonly held: readonly string[];
  /** The keys of controls that were tried before the page was loaded again. */
  readonly tried: readonly string[];
};

export type Action =
  | { readonly do: "load"; readonly options: PageOptions }
  /** Settles again, after the responses to `urls` have reached the page. */
  | { readonly do: "wait"; readonly urls: readonly string[] }
  | { readonly do: "scroll"; readonly toEnd: boolean }
  | { readonly do: "close" | "back" }
  /** Reports what the page has shown, without letting it run. */
  | { readonly do: "salvage" }
  /** Gives up on an overlay that will not close, and treats it as part of the page. */
  | { readonly do: "forget" }
  /** With `sent`, real input has already done it, and only the settling is left. */
  | { readonly do: "click"; readonly key: string; readonly sent?: boolean }
  | { readonly do: "key"; readonly key: "ArrowRight" | "Escape"; readonly sent?: boolean }
  /** Has the app clear its view, and forgets all that was seen, so that a route can stand for a new page. */
  | { readonly do: "leave" }
  | { readonly do: "route"; readonly url: string }
  /** Has a control that repeats give way to the next of its group. */
  | { readonly do: "retire"; readonly key: string };

/** A `preview` is a picture inside a link to an image, so that its larger version is already known. */
export type ControlKind = "picture" | "preview" | "next" | "more" | "tab";

/** A group of like controls, and the member to try next. */
export type Control = {
  readonly group: string;
  readonly kind: ControlKind;
  readonly key: string;
  /** What it does is plain from its role or its words, and not merely guessed from where it stands. */
  readonly sure: boolean;
  readonly inOverlay: boolean;
  /** How many members it has, and in how many separate galleries they stand. */
  readonly size: number;
  readonly galleries: number;
  /** For an arrow, how many pictures stand beside it. */
  readonly slides: number;
};

export type Outcome = {
  /** The control is no longer displayed: the page shows another view. */
  readonly gone: boolean;
  /** It has a listener of its own, and yet the page did not stir. */
  readonly ignored: boolean;
  /** An image appeared or changed. */
  readonly showed: boolean;
  /** Its own record. */
  readonly element: number | undefined;
  /** The records of the pictures in its group. */
  readonly members: readonly number[];
};

export type PageReport = {
  readonly url: string;
  /** The records that are new since the last report. */
  readonly elements: readonly ElementRecord[];
  /** The content of each new blob: URL, as a data: URL. */
  readonly blobs: Readonly<Record<string, string>>;
  /** Where the page tried to go, and was stopped. */
  readonly navigations: readonly string[];
  readonly controls: readonly Control[];
  readonly canScroll: boolean;
  readonly hearsKeys: boolean;
  /** The action changed the document. */
  readonly hasChanged: boolean;
  /** It named a file that no earlier route of this document had. */
  readonly hasFirsts: boolean;
  /** The document has not finished loading. */
  readonly isLoading: boolean;
  readonly hasSetCookie: boolean;
  /** A click of ours has put a layer over the page. */
  readonly overlay: boolean;
  readonly outcome: Outcome | undefined;
  readonly held: readonly string[];
  /** A consent dialog offered no way out but to accept. */
  readonly consentWall: boolean;
  /** Some image has a handler for failing to load. */
  readonly handlesErrors: boolean;
};

/** The function through which a page hands us a `RelayedRequest`, as JSON. */
export const RELAY_BINDING = "__bowerbirdRelay";

export type RelayedRequest = {
  readonly id: number;
  readonly url: string;
  readonly referrer: string;
  readonly headers: [string, string][];
};

export type RelayAnswer =
  { readonly headers: [string, string][]; readonly base64: string } | "failed" | "ask the browser";

export type PageApi = {
  answer(id: number, answer: RelayAnswer): void;
  step(action: Action): Promise<string>;
  /** Brings a control into view, and says where a mouse would hit it, as "x y". Empty when it would not. */
  aim(key: string): string;
};
