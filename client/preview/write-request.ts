import { ClientError } from "../errors.ts";

/** A request's argument: text, a number, JSON, or undefined for one that is left out. */
export type Argument = string | number | object | undefined;

/** One request line. Every text is quoted, so none can add a word or a line. */
export function writeRequest(name: string, args: readonly Argument[]): string {
  return [name, ...args.filter((argument) => argument !== undefined).map((argument) => writeWord(name, argument))].join(
    " ",
  );
}

function writeWord(request: string, argument: Argument): string {
  if (typeof argument === "number" && !Number.isFinite(argument)) {
    throw new ClientError(`${request}: ${argument} is not a number that the host can read`);
  }
  return JSON.stringify(argument);
}

/** Older real hosts read `\r` and `\t` as the letters r and t, so a file is sent with LF and indented with spaces. */
export function portableSource(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(/^[ \t]+/gm, (indent) => " ".repeat(indent.length));
}
