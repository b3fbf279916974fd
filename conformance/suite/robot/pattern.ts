import { escapeRegExp } from "../../../protocol/text.ts";
import { cutAt, LineError, oneOf } from "../case-file.ts";
import { type Captures, compileValue, isName } from "./captures.ts";

/** What `{int}` and the like match. */
const TYPES = new Map([
  ["int", "-?\\d+"],
  ["real", "-?\\d+(?:\\.\\d+)?"],
  ["fixed2", "\\d+\\.\\d\\d"],
  ["trimmed2", "\\d+(?:\\.\\d?[1-9])?"],
  ["hex", "[0-9A-F]+"],
  ["bool", "(?:true|false)"],
  ["word", "\\S+"],
  ["text", ".*"],
  ["empty", ""],
]);

/** Literal text with holes: `{int}` matches a type, `{width:int}` also captures, `{width - 1}` is a value. */
interface Pattern {
  /** The pattern with its captured values filled in. */
  text(captures: Captures): string;
  /** Whether a whole line fits. If it does, its captures are kept. */
  matches(line: string, captures: Captures): boolean;
  occursIn(line: string, captures: Captures): boolean;
}

interface Piece {
  text(captures: Captures): string;
  /** Only a piece that matches a type, such as `{int}`, has a regular expression. */
  readonly regex?: string;
  readonly captures?: string;
}

/** Adds the names it captures to `declared`. With `valuesOnly`, as in a request, a type is an error. */
export function compilePattern(source: string, declared: Set<string>, valuesOnly = false): Pattern {
  const pieces = source.split(/(\{\{|\{[^{}]*\}?)/).map((piece): Piece => {
    if (piece === "{{") return { text: () => "{" };
    return piece.startsWith("{") ? readHole(piece, declared) : { text: () => piece };
  });
  const typed = pieces.filter((piece) => piece.regex !== undefined);
  if (valuesOnly && typed.length > 0) throw new LineError("only a captured value can stand here, not a type");
  for (const piece of typed) if (piece.captures !== undefined) declared.add(piece.captures);

  const regexOf = (captures: Captures): string =>
    pieces
      .map((piece) => (piece.regex === undefined ? escapeRegExp(piece.text(captures)) : `(${piece.regex})`))
      .join("");
  return {
    text: (captures) => pieces.map((piece) => piece.text(captures)).join(""),
    occursIn: (line, captures) => new RegExp(regexOf(captures), "s").test(line),
    matches(line, captures) {
      const match = new RegExp(`^${regexOf(captures)}$`, "s").exec(line);
      if (!match) return false;
      for (const [index, piece] of typed.entries()) {
        if (piece.captures !== undefined) captures.set(piece.captures, match[index + 1] ?? "");
      }
      return true;
    },
  };
}

function readHole(hole: string, declared: ReadonlySet<string>): Piece {
  if (!hole.endsWith("}")) throw new LineError(`"${hole}" is not closed; write {{ for a plain brace`);
  const inside = hole.slice(1, -1).trim();
  if (TYPES.has(inside)) return { text: () => hole, regex: TYPES.get(inside) };
  if (!inside.includes(":")) return { text: compileValue(inside, declared) };

  const [name, type] = cutAt(inside, ":");
  if (!isName(name) || TYPES.has(name)) throw new LineError(`"${name}" cannot name a captured value`);
  return { text: () => hole, regex: TYPES.get(oneOf([...TYPES.keys()], type.trim())), captures: name };
}
