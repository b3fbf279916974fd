import { BoundedMap } from "../bounded-map.ts";
import type { CompileCache } from "../compile-cache.ts";
import { checkCount, LimitExceeded, MAX_NESTING, MAX_RULES, nestingMessage, type PieceCounter } from "../limits.ts";
import type { Report } from "../problem.ts";
import { type Place, Source } from "../source.ts";
import { type ParsedLss, parseSheet } from "./parse-sheet.ts";
import type { Sheet, SheetFile } from "./sheet.ts";

/** Gives a file's text, or undefined if it cannot be had. It may throw an error that says why not. */
export type ReadFile = (path: string) => string | undefined;

const MAX_KEPT_SHEETS = 512;

/** Follows imports. A file is read afresh each time and parsed only when its text has changed. */
export class SheetLoader {
  readonly #parsed = new BoundedMap<string, ParsedLss>(MAX_KEPT_SHEETS);
  readonly #readFile: ReadFile;
  readonly #report: Report;
  readonly #shared: CompileCache | undefined;

  constructor(readFile: ReadFile, report: Report, shared: CompileCache | undefined) {
    this.#shared = shared;
    this.#readFile = readFile;
    this.#report = report;
  }

  /** Reads a sheet and all that it imports. The imports of `source` itself are found beside `importsBeside`. */
  load(source: Source, importsBeside: string, pieces: PieceCounter): Sheet {
    const files: SheetFile[] = [];
    const open: string[] = [];
    const texts = new Map<string, string>();
    let importCount = 0;
    let ruleCount = 0;

    const include = (sheet: Source, beside: string): void => {
      if (open.push(withoutDots(sheet.file)) > MAX_NESTING + 1) throw new LimitExceeded(nestingMessage("imports are"));
      const { imports, file, mistakes, pieceCount } = this.#parse(sheet);
      pieces.add(pieceCount);
      for (const { path: written, at } of imports) {
        const path = resolveImport(written, beside);
        checkCount(++importCount, MAX_RULES, "imports");
        if (open.includes(withoutDots(path))) continue;
        const text = texts.get(path) ?? this.#readImport(path, at);
        texts.set(path, text);
        if (text !== "") include(new Source(path, text), path);
      }
      for (const { message, at } of mistakes)
        this.#report({ message: `<style> ${message}`, at, reading: { sheet: sheet.file } });
      ruleCount += file.rules.length;
      checkCount(ruleCount, MAX_RULES, "rules");
      files.push(file);
      open.pop();
    };
    include(source, importsBeside);
    return files;
  }

  /** An empty file counts as unreadable, as in ludic. */
  #readImport(path: string, at: Place): string {
    let message = "cannot read it";
    try {
      const text = this.#readFile(path);
      if (text && path.endsWith(".lss")) return text;
      if (text) message = "it gives no rules, since its name does not end in .lss";
    } catch (error) {
      message += `: ${(error as Error).message}`;
    }
    this.#report({ message, at, reading: { import: path } });
    return "";
  }

  #parse(source: Source): ParsedLss {
    const kept = this.#parsed.get(source.file);
    if (kept?.text === source.text) return kept;
    const parsed = this.#shared?.sheet(source) ?? parseSheet(source);
    this.#parsed.set(source.file, parsed);
    return parsed;
  }
}

/** `..` is left in the path, since that is the name a `file` request must use. */
function resolveImport(written: string, beside: string): string {
  return written.startsWith("/") ? written.slice(1) : beside.slice(0, beside.lastIndexOf("/") + 1) + written;
}

/** Gives a path without `.` and `..`, so that a cycle is recognised however its imports are spelt. */
function withoutDots(path: string): string {
  const segments: string[] = [];
  for (const segment of path.split("/")) {
    if (segment === ".." && (segments.at(-1) ?? "..") !== "..") segments.pop();
    else if (segment !== ".") segments.push(segment);
  }
  return segments.join("/");
}
