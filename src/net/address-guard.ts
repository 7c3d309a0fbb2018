import type { LookupAddress } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import { unescape } from "node:querystring";
import ipaddr from "ipaddr.js";
import { type Access, NetError } from "./types.ts";
import { withoutCredentials } from "./urls.ts";

export type AddressKind = "public" | "loopback" | "private";

/** The kinds of address, beyond public ones, that one request may connect to. */
export type Reach = "public" | "loopback" | "private" | "any";

const LOCALHOST = /(^|\.)localhost\.?$/;
const LOOPBACK: LookupAddress[] = [
  { address: "127.0.0.1", family: 4 },
  { address: "::1", family: 6 },
];

export function kindOfAddress(address: string): AddressKind {
  const ip = ipaddr.process(address.replace(/%.*/, ""));
  const range = ip.range();
  // A connection to 0.0.0.0 or :: arrives at this machine.
  if (range === "loopback" || range === "unspecified") return "loopback";
  const bytes = ip.toByteArray();
  // On an IPv6-only network, every IPv4 site has a NAT64 address that ends in its real one.
  if (range === "rfc6052") return kindOfAddress(bytes.slice(12).join(".")) === "public" ? "public" : "private";
  // Only 2000::/3 is routed, though ipaddr.js also calls the likes of ::7f00:1 unicast.
  const routed = ip.kind() === "ipv4" || (bytes[0] ?? 0) >> 5 === 1;
  return range === "unicast" && routed ? "public" : "private";
}

export function reachOf(url: URL, access: Access, allowPrivate: boolean): Reach {
  if (allowPrivate) return "any";
  if (access.privateHosts.includes(url.hostname)) return access.loopback ? "any" : "private";
  return access.loopback ? "loopback" : "public";
}

/** What naming `target` opens. A name with any public address opens nothing, whatever else it also points to. */
export async function accessFor(target: URL, lookup: LookupFunction): Promise<Access> {
  const addresses = await resolve(target.hostname, lookup).catch(() => []);
  const kinds = new Set(addresses.map(({ address }) => kindOfAddress(address)));
  if (kinds.has("public")) kinds.clear();
  const access = {
    target: withoutCredentials(target).href,
    loopback: kinds.has("loopback"),
    privateHosts: kinds.has("private") ? [target.hostname] : [],
  };
  if (!target.username && !target.password) return access;
  const credentials = Buffer.from(unescape(`${target.username}:${target.password}`));
  return { ...access, authorization: `Basic ${credentials.toString("base64")}` };
}

/** The refusal for an IP literal beyond `reach`. Node connects to a literal without asking `lookup`. */
export function refuseLiteral(hostname: string, reach: Reach): NetError | undefined {
  const address = unbracketed(hostname);
  return isIP(address) && !isWithin(address, reach) ? refusal(address, address) : undefined;
}

export function refuseLocalName(hostname: string, reach: Reach): NetError | undefined {
  return LOCALHOST.test(hostname) && !isWithin("127.0.0.1", reach) ? refusal(hostname, "127.0.0.1") : undefined;
}

export async function guardedIPv4(hostname: string, lookup: LookupFunction, reach: Reach): Promise<string> {
  const found = (await resolve(hostname, lookup)).find(({ family }) => family === 4);
  if (!found)
    throw new NetError({ reason: "unreachable", detail: `${hostname} has no IPv4 address, as SOCKS 4 needs` });
  if (!isWithin(found.address, reach)) throw refusal(hostname, found.address);
  return found.address;
}

/** Gives the socket only addresses within `reach`, so that the address checked is the address used. */
export function guardedLookup(lookup: LookupFunction, reach: Reach): LookupFunction {
  return (hostname, options, callback) => {
    resolve(hostname, lookup).then(
      (addresses) => {
        const allowed = addresses.filter(({ address }) => isWithin(address, reach));
        if (!allowed[0]) callback(refusal(hostname, addresses[0].address), []);
        else if (options.all) callback(null, allowed);
        else callback(null, allowed[0].address, allowed[0].family);
      },
      (error: NodeJS.ErrnoException) => callback(error, []),
    );
  };
}

export function unbracketed(hostname: string): string {
  return hostname.startsWith("[") ? hostname.slice(1, -1) : hostname;
}

function isWithin(address: string, reach: Reach): boolean {
  if (reach === "any") return true;
  const kind = kindOfAddress(address);
  return kind === "public" || kind === reach;
}

function refusal(hostname: string, address: string): NetError {
  const subject = hostname === address ? `${address} is` : `${hostname} is at ${address},`;
  const detail = `${subject} a ${kindOfAddress(address)} address that no target names; --allow-private reaches it`;
  return new NetError({ reason: "private-address", detail });
}

async function resolve(hostname: string, lookup: LookupFunction): Promise<[LookupAddress, ...LookupAddress[]]> {
  const [first, ...rest] = await addressesOf(unbracketed(hostname), lookup);
  if (!first) throw Object.assign(new Error(`${hostname} has no address`), { code: "ENOTFOUND" });
  return [first, ...rest];
}

async function addressesOf(name: string, lookup: LookupFunction): Promise<LookupAddress[]> {
  if (isIP(name)) return [{ address: name, family: isIP(name) }];
  // Browsers never ask DNS about these (RFC 6761), and some resolvers do not know `a.localhost`.
  if (LOCALHOST.test(name)) return LOOPBACK;
  return await new Promise((found, reject) => {
    lookup(name, { all: true }, (error, answer) => {
      if (error) reject(error);
      else found(typeof answer === "string" ? [{ address: answer, family: isIP(answer) }] : answer);
    });
  });
}
