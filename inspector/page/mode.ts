/**
 * Where the page gets what it shows: from a `live` server, from the recording that the server handed over when the run
 * was `over`, or from a `trace` file. It is `offline` if the server went without handing anything over.
 */
export type PageMode = "live" | "over" | "trace" | "offline";
