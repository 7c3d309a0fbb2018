import type { Settings } from "./types.ts";

/** The settings with the most specific host section that covers `url` laid over them. */
export function settingsFor(settings: Settings, url: URL): Settings {
  const name = Object.keys(settings.hosts)
    .filter((host) => host === url.host || host === url.hostname || url.hostname.endsWith(`.${host}`))
    .toSorted((a, b) => b.length - a.length)[0];
  return name === undefined ? settings : { ...settings, ...settings.hosts[name] };
}

export function perHostAt(settings: Settings, origin: string): number {
  const url = Object.keys(settings.hosts).length > 0 ? URL.parse(origin) : null;
  return (url ? settingsFor(settings, url) : settings).perHost;
}
