import { useEffect, useState } from "preact/hooks";
import type { Pulse } from "../protocol.ts";
import { Activity } from "./activity.tsx";
import { useCollection } from "./collection.ts";
import { IconButton, Notice } from "./parts.tsx";
import { Pictures } from "./pictures.tsx";

export function App() {
  const { pulse, pictures, problem } = useCollection();
  const [hash, setHash] = useState(location.hash);
  useEffect(() => addEventListener("hashchange", () => setHash(location.hash)), []);
  useEffect(() => {
    if (pulse) document.title = `${pulse.name} · bowerbird`;
  }, [pulse?.name]);
  const isActivity = hash === "#activity";

  return (
    <>
      <header class="masthead">
        <img src="/icon.svg" alt="bowerbird" />
        <h1 title={pulse?.dir}>{pulse?.name}</h1>
        {pulse?.running && !problem && <span class="live">Running</span>}
        <nav>
          <a href="#pictures" aria-current={isActivity ? undefined : "page"}>
            Pictures
          </a>
          <a href="#activity" aria-current={isActivity ? "page" : undefined}>
            Activity
          </a>
        </nav>
        <IconButton icon="theme" label="Light or dark" onClick={switchTheme} />
      </header>
      {problem && (
        <p role="alert" class="problem">
          {problem}
        </p>
      )}
      {pulse && isActivity && <Activity pictures={pictures} pulse={pulse} />}
      {/* Hidden and not removed, so that its search and filters last. */}
      <div hidden={isActivity}>
        {pulse && (pictures.length > 0 ? <Pictures pictures={pictures} pulse={pulse} /> : <Empty pulse={pulse} />)}
      </div>
    </>
  );
}

function Empty({ pulse }: { pulse: Pulse }) {
  return (
    <main>
      <Notice title={pulse.running ? "Waiting for the first picture" : "No pictures were saved"}>
        <p>
          {pulse.running && "They appear here as they are saved. "}
          <a href="#activity">Activity</a> shows what was skipped, and the flags that would take it.
        </p>
      </Notice>
    </main>
  );
}

function switchTheme(): void {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}
