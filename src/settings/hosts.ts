import { UsageError } from "../errors.ts";
import { isMapping } from "./kind.ts";
import { findSetting, parseSetting } from "./parse.ts";
import type { SettingTable } from "./setting.ts";
import { SETTINGS } from "./table.ts";
import type { Settings } from "./types.ts";
import { kebabCase, nearest, oneOf, quote } from "./wording.ts";

export const HOST_SETTINGS: SettingTable = Object.fromEntries(
  Object.entries(SETTINGS as SettingTable).filter(([, setting]) => setting.perHost),
);

export function parseHosts(hosts: unknown): Settings["hosts"] {
  if (!isMapping(hosts)) throw new UsageError("hosts takes host names, each with its settings below it.");
  return Object.fromEntries(Object.entries(hosts).map(([host, section]) => [hostKey(host), parseHost(host, section)]));
}

/** Spelled as `URL` spells it, or the section would never match. */
function hostKey(host: string): string {
  const url = /[/@?#*\s]/.test(host) ? null : URL.parse(`http://${host}`);
  if (url) return url.host;
  const shown = quote(host.replace(/^.*@/, ""));
  throw new UsageError(`hosts has ${shown}, which is not a host. Write example.com, which also covers its subdomains.`);
}

function parseHost(host: string, section: unknown): Record<string, unknown> {
  if (section === null || section === undefined) return {};
  if (!isMapping(section)) throw new UsageError(`The host ${host} takes settings, as in "frequency: 2".`);
  const given = Object.entries(section).filter(([, value]) => value !== undefined && value !== null);
  return Object.fromEntries(
    given.map(([name, value]) => {
      const [key, setting] = findSetting(HOST_SETTINGS, name) ?? refuse(host, name);
      return [key, parseSetting(setting, value, `${name} for ${host}`)];
    }),
  );
}

function refuse(host: string, name: string): never {
  const known = Object.keys(HOST_SETTINGS).map(kebabCase);
  const guess = nearest(name, known);
  const remedy = guess ? `Did you mean ${guess}?` : `A host takes ${oneOf(known)}.`;
  throw new UsageError(`${quote(name)} cannot be set for the host ${host}. ${remedy}`);
}
