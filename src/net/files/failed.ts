import { statusRefusal } from "../body.ts";
import { TransferError } from "../failures.ts";
import { isPassingStatus } from "../retry.ts";
import { NetError } from "../types.ts";
import type { Failed } from "./types.ts";

export function damaged(detail: string, passing: boolean): Failed {
  return { kind: "failed", refusal: { reason: "damaged", detail }, passing };
}

export function failedStatus(status: number): Failed {
  const refusal = statusRefusal(status) ?? {
    reason: "http-error",
    detail: `the server answered ${status}, with no file`,
  };
  return { kind: "failed", refusal, passing: isPassingStatus(status) };
}

/** Anything but trouble with the network or this one file is thrown on. A full disk is, as it ends the whole run. */
export function failedBy(error: unknown): Failed {
  if (error instanceof TransferError) {
    return { kind: "failed", refusal: error.refusal, passing: error.passing, down: !error.connected };
  }
  if (error instanceof NetError) return { kind: "failed", refusal: error.refusal, passing: false };
  const { syscall, code, message } = (error ?? {}) as NodeJS.ErrnoException;
  if (syscall === undefined || code === "ENOSPC" || code === "EDQUOT") throw error;
  return { kind: "failed", refusal: { reason: "cannot-write", detail: message }, passing: false };
}
