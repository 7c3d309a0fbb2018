import { findProgram, requireProgram } from "./programs.ts";

export function chromiumOptions() {
  return {
    executablePath: findProgram("chromium-headless-shell") ?? requireProgram("chromium"),
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"],
  };
}
