import type { Browser } from "playwright";
import { messageOf, UsageError } from "../errors.ts";
import type { Settings } from "../settings/types.ts";
import { findBrowsers, NO_BROWSER_REMEDY } from "./find.ts";

export type Launched = { readonly browser: Browser; readonly frameless: boolean };

/** WebRTC and QUIC would go round the proxy, and so round the address guard. */
const ONE_WAY_OUT = [
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--disable-quic",
];
const NO_IMAGES = "--blink-settings=imagesEnabled=false";
const NO_FRAMES = ["--enable-begin-frame-control", "--run-all-compositor-stages-before-draw"];
const SMALL_WINDOW = "--window-size=16,16";
const NO_POP_UPS = "--block-new-web-contents";
const MEMORY_CAP = "--max-old-space-size=1024";
/** Little of a page's code runs long enough to repay an optimising compiler. Hot loops still get one. */
const LATE_OPTIMISING = "--invocation-count-for-maglev=30000 --invocation-count-for-turbofan=100000";

/** Starts the first browser that will. A `lean` one loads no images and, where it can, draws no frames. */
export async function launchBrowser(
  settings: Settings,
  proxy: string,
  lean: boolean,
  headed = false,
  signal?: AbortSignal,
): Promise<Launched> {
  const [found, { chromium }] = await Promise.all([findBrowsers(settings.browser), import("playwright")]);
  // Chromium refuses to sandbox itself for root.
  const chromiumSandbox = settings.sandbox && process.getuid?.() !== 0;
  let failure: unknown;
  for (const { path, headlessShell } of found) {
    signal?.throwIfAborted();
    if (headed && headlessShell) continue;
    const frameless = lean && headlessShell && process.platform !== "darwin";
    try {
      const browser = await chromium.launch({
        executablePath: path,
        headless: !headed,
        chromiumSandbox,
        args: [
          ...ONE_WAY_OUT,
          `--js-flags=${MEMORY_CAP} ${LATE_OPTIMISING}`,
          NO_POP_UPS,
          ...(lean ? [NO_IMAGES] : []),
          ...(frameless ? NO_FRAMES : headed ? [] : [SMALL_WINDOW]),
        ],
        ignoreDefaultArgs: ["--disable-popup-blocking"],
        proxy: { server: proxy, bypass: "<-loopback>" },
        handleSIGINT: false,
        handleSIGTERM: false,
        handleSIGHUP: false,
      });
      return { browser, frameless };
    } catch (error) {
      failure ??= error;
    }
  }
  if (failure === undefined) throw new UsageError(`No browser was found. ${NO_BROWSER_REMEDY}`);
  const problem =
    /sandbox/i.test(messageOf(failure)) && chromiumSandbox
      ? "could not start its sandbox. Allow user namespaces, install chromium-sandbox, or pass --no-sandbox."
      : `did not start (${messageOf(failure).split("\n", 1)[0]}). ${NO_BROWSER_REMEDY}`;
  throw new UsageError(`The browser ${found[0]!.path} ${problem}`, { cause: failure });
}
