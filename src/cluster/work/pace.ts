import type { Catalog } from "../../collection/catalog.ts";
import type { Work } from "../../engine/scheduler.ts";
import type { Hosts } from "../../net/host-slots.ts";
import { socketOf } from "../../net/urls.ts";
import { sleep } from "../../net/waiting.ts";
import { perHostAt } from "../../settings/for-host.ts";
import type { Settings } from "../../settings/types.ts";
import { bookPage } from "../hosts/host-rows.ts";

type Parts = { catalog: Catalog; hosts: Hosts; settings: Settings; signal: AbortSignal };

/** Holds each page back until its host's delay has passed since the last page of any worker. */
export function paced({ catalog, hosts, settings, signal }: Parts): (work: Work) => Work {
  async function book(origin: string, seconds: number): Promise<number> {
    const socket = socketOf(new URL(origin));
    // With a slot at hand, the request follows its booking at once.
    const slots = settings.proxy.length === 0 ? hosts.of(socket, perHostAt(settings, origin)) : undefined;
    const release = await slots?.take({ urgent: true, retry: false, signal });
    return await catalog.changeSoon(() => bookPage(socket, seconds * 1000)).finally(release);
  }

  return (work) => ({
    ...work,
    async delayFor(page) {
      const delay = await work.delayFor(page);
      for (let wait; delay && (wait = await book(page.url, delay)) > 0;) await sleep(wait, signal);
      return delay;
    },
  });
}
