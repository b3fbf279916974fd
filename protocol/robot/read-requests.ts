export interface WireRequest {
  /** The `ID` as it was written, or empty if there was none. */
  readonly id: string;
  /** The `CMD` in lower case, or empty if there was none. */
  readonly command: string;
  /** By upper-case name. */
  readonly params: ReadonlyMap<string, string>;
}

/** A file within the limit on bytes could still hold millions of requests, and more than fit in memory. */
const MAX_LINES = 2_000_000;

const SPACE = 0x20;

/** The engine trims control characters and spaces, and leaves Unicode's other blanks alone. */
export function trim(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && text.charCodeAt(start) <= SPACE) start++;
  while (end > start && text.charCodeAt(end - 1) <= SPACE) end--;
  return text.slice(start, end);
}

/** Whether a `robot_in.txt` has its `===` line, by which its writer says that it has finished. */
export function isWholeBatch(text: string): boolean {
  for (let at = text.lastIndexOf("==="); at >= 0; at = at === 0 ? -1 : text.lastIndexOf("===", at - 1)) {
    if (isBlankToLineEnd(text, at - 1, -1) && isBlankToLineEnd(text, at + 3, 1)) return true;
  }
  return false;
}

function isBlankToLineEnd(text: string, from: number, step: 1 | -1): boolean {
  let at = from;
  while (text.charCodeAt(at) <= SPACE && text[at] !== "\n" && text[at] !== "\r") at += step;
  return !(text.charCodeAt(at) > SPACE);
}

/** The requests of a `robot_in.txt`, or undefined while it has no `===` line: its writer has not finished. */
export function readRequests(text: string): WireRequest[] | undefined {
  if (!isWholeBatch(text)) return undefined;
  const requests: WireRequest[] = [];
  let request = { id: "", command: "", params: new Map<string, string>() };
  for (const line of linesOf(text)) {
    if (line === "---" || line === "===") {
      if (request.id || request.command) requests.push(request);
      request = { id: "", command: "", params: new Map() };
      continue;
    }
    const colon = line.indexOf(":");
    if (colon < 0) continue;
    const key = trim(line.slice(0, colon)).toUpperCase();
    const value = trim(line.slice(colon + 1));
    const word = key.replace(/^[^A-Z]+/, "");
    if (word === "ID") request.id = value;
    else if (word === "CMD") request.command = value.toLowerCase();
    else if (!request.params.has(key)) request.params.set(key, value);
  }
  return requests;
}

function* linesOf(text: string): Generator<string> {
  let count = 0;
  for (const [line] of text.matchAll(/[^\r\n]+/g)) {
    if (++count > MAX_LINES) throw new RangeError(`the batch is over the limit of ${MAX_LINES} lines`);
    yield trim(line);
  }
}
