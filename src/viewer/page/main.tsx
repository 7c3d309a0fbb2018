/*! This bundle includes Preact, whose licence is in the file PREACT-LICENSE beside it. */
import { render } from "preact";
import { App } from "./app.tsx";

render(<App />, document.querySelector("#app")!);
