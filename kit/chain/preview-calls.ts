import { splitWords } from "../../protocol/preview/words.ts";
import { type Call, type Reply, withText } from "./chain.ts";

/** The first word of a request line. */
export function nameOf({ text }: Call): string {
  return splitWords(text.replace(/\r$/, ""), 1)[0] ?? "";
}

/** The terminal line is the last, unless the host died before it. */
export function linesOf({ text }: Reply): string[] {
  return text === "" ? [] : (text.endsWith("\n") ? text.slice(0, -1) : text).split("\n");
}

export function withLines(reply: Reply, lines: readonly string[]): Reply {
  return withText(reply, `${lines.join("\n")}\n`);
}

export function isFrame({ text }: Reply): boolean {
  return text.startsWith("frame ");
}
