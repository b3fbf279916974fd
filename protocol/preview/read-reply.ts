import { type LineReaders, readAllKnown, WordReader } from "./read-words.ts";

const TERMINAL = /^(ok|fail)(\s|$)/;

/** Whether a line ends a reply. */
export function isTerminalLine(line: string): boolean {
  // Nearly every line of a frame is ruled out by its first letter.
  return (line[0] === "o" || line[0] === "f") && TERMINAL.test(line);
}

/** Why a request failed, if its terminal line says that it did. */
export function readFailure(terminalLine: string): string | undefined {
  const words = new WordReader(terminalLine);
  return words.kind === "fail" ? words.text() : undefined;
}

/** The answer to `hello`. `font` is `""` for none, and `locale` for English. */
export interface Greeting {
  readonly version: number;
  readonly font: string;
  readonly locale: string;
}

/** Only the version, since another version may write the rest of the line in another way. */
export function readVersion(terminalLine: string): number {
  return versionFrom(new WordReader(terminalLine));
}

export function readGreeting(terminalLine: string): Greeting {
  const words = new WordReader(terminalLine);
  return { version: versionFrom(words), font: words.text(), locale: words.text() };
}

function versionFrom(words: WordReader): number {
  words.word("ui-preview", (word) => word === "ui-preview");
  return words.number();
}

const FRAME_LINE: LineReaders<number> = { frame: (words) => words.number() };

/** The clock of a reply's frame; nothing unless the frame is there from its `frame` line to its `end`. */
export function readFrameTime(lines: readonly string[]): number | undefined {
  if (!lines.findLast((line) => line.trimEnd() === "end")) return undefined;
  const opening = lines.find((line) => /^frame\s/.test(line));
  return opening === undefined ? undefined : readAllKnown(FRAME_LINE, [opening])[0];
}
