import { resolve } from "node:path";
import { describeFailure, readBytes } from "../../../platform/disk.ts";
import { cutAt, LineError } from "../case-file.ts";
import { compileComparison } from "./captures.ts";
import { compilePattern } from "./pattern.ts";
import type { Check } from "./script.ts";

/** Compiles the rest of a line. `declared` has the names that are captured above it. */
type CompileCheck = (source: string, declared: Set<string>) => Check["unmet"];

const hasLine: CompileCheck = (source, declared) => {
  const pattern = compilePattern(source, declared);
  const keyOf = (line = ""): string => cutAt(line, ":")[0];
  return ({ body }, { captures, matched, looseFields }) => {
    const earlier = looseFields ? matched.filter((index) => keyOf(body[index]) === keyOf(source)) : matched;
    const from = (earlier.at(-1) ?? -1) + 1;
    const at = body.findIndex((line, index) => index >= from && pattern.matches(line, captures));
    if (at < 0) return `${from > 0 ? `after "${body[from - 1]}", ` : ""}the line: ${pattern.text(captures)}`;
    matched.push(at);
    return undefined;
  };
};

const lacksText: CompileCheck = (source, declared) => {
  const pattern = compilePattern(source, new Set(declared));
  return ({ body }, { captures }) =>
    body.some((line) => pattern.occursIn(line, captures)) ? `no line containing: ${pattern.text(captures)}` : undefined;
};

const comparison: CompileCheck = (source, declared) => {
  const fails = compileComparison(source, declared);
  return (_, { captures }) => {
    const sides = fails(captures);
    return sides && `${source} (the two sides were ${sides})`;
  };
};

const fileMatches: CompileCheck = (source) => {
  try {
    const regex = new RegExp(source);
    return ({ fileText }) => (regex.test(fileText) ? undefined : `the answer file to match ${regex}`);
  } catch (error) {
    throw new LineError(describeFailure(error));
  }
};

const savedPicture: CompileCheck = (source, declared) => {
  const [, file, wanted] = /^(\S+) +(\S+x\S+(?: [0-9A-F]{8})?) *$/.exec(source) ?? [];
  if (!file || !wanted) throw new LineError("expected FILE WIDTHxHEIGHT, and AARRGGBB if it is all one colour");
  const pattern = compilePattern(wanted, declared, true);
  return async ({ folder }, { captures }) => {
    const expected = pattern.text(captures);
    const found = await describePng(resolve(folder, file), expected.includes(" ")).catch(describeFailure);
    return found === expected ? undefined : `${file} to be a PNG of ${expected}, not: ${found}`;
  };
};

async function describePng(path: string, withColour: boolean): Promise<string> {
  const bytes = readBytes(path);
  if (bytes.toString("latin1", 0, 4) !== "\x89PNG") return "another kind of file";
  const [width, height] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
  if (!withColour) return `${width}x${height}`;

  const { createCanvas, loadImage } = await import("@napi-rs/canvas");
  const context = createCanvas(width, height).getContext("2d");
  context.drawImage(await loadImage(bytes), 0, 0);
  const pixels = Buffer.from(context.getImageData(0, 0, width, height).data);
  const plain = pixels.every((channel, at) => channel === pixels[at % 4]);
  const colour = (pixels.toString("hex", 3, 4) + pixels.toString("hex", 0, 3)).toUpperCase();
  return `${width}x${height} ${plain ? colour : "in several colours"}`;
}

/** The lines that check an answer, by their mark. */
export const CHECKS: Readonly<Record<string, CompileCheck>> = {
  "<": hasLine,
  "<!": lacksText,
  "<?": comparison,
  "<~": fileMatches,
  "<png": savedPicture,
  "<wait": hasLine,
};

export const hasStatus: CompileCheck = (source, declared) => {
  if (!/^(OK *$|ERROR( |$))/.test(source)) throw new LineError('expected "OK", "ERROR" or "ERROR message"');
  const pattern = compilePattern(source.trim() === "ERROR" ? "ERROR {text}" : source.trim(), declared);
  return ({ status }, { captures }) =>
    pattern.matches(status, captures) ? undefined : `the status: ${pattern.text(captures)}`;
};

export const hasNothingElse: Check["unmet"] = ({ body }, { matched }) => {
  const isMatched = new Set(matched);
  const extra = body.find((_, index) => !isMatched.has(index));
  return extra === undefined ? undefined : `only the lines listed, and not: ${extra}`;
};
