import { randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";

/** These headers are sent with every response, refusals included. There is no CORS header, so no other page can read one. */
export const SAFETY_HEADERS = {
  "content-security-policy": [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; "),
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "x-content-type-options": "nosniff",
  // The token is in the address, which must reach neither another site nor the browser's disk cache.
  "referrer-policy": "no-referrer",
  "cache-control": "no-store",
};

export const LOOPBACK = "127.0.0.1";

/** Decides who is let in. The token is the first part of every path: a cookie would also go to every other port. */
export class Guard {
  readonly token = randomBytes(16).toString("hex");

  /** Says why a request is turned away, or nothing if it is let in. */
  refusal({ headers: { host = "", origin }, url = "", socket }: IncomingMessage): string | undefined {
    // Any other name could be one that a stranger's page has pointed at this machine.
    const hosts = [LOOPBACK, "localhost"].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
    if (!hosts.includes(host.toLowerCase())) return `the Host header must be ${hosts.join(" or ")}`;
    if (origin !== undefined && origin !== `http://${host.toLowerCase()}`) {
      return "the Origin header must be the inspector's own, or be left out";
    }
    if (!this.#isToken(/^\/([^/?]*)/.exec(url)?.[1] ?? "")) {
      return "the token is missing or wrong: use the whole address that this run of understudy printed";
    }
    return undefined;
  }

  #isToken(word: string): boolean {
    const [given, expected] = [Buffer.from(word), Buffer.from(this.token)];
    return given.length === expected.length && timingSafeEqual(given, expected);
  }
}
