/**
 * The names by which a site may address us, most specific first, in lower case: the product in the User-Agent, then
 * `bowerbird`, as a refusal aimed at this program holds whatever it calls itself.
 */
export function agentNames(userAgent: string): string[] {
  const product = /compatible; *([\w-]+)/i.exec(userAgent)?.[1] ?? /[\w-]+/.exec(userAgent)?.[0];
  return [...new Set([product?.toLowerCase() ?? "bowerbird", "bowerbird"])];
}
