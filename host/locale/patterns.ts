import { type Budget, byteLength } from "../../layout/index.ts";
import { HOLE } from "./translator.ts";

/** An entry whose id has holes. */
interface Pattern {
  /** One more than there are holes. */
  readonly literals: readonly string[];
  readonly holes: readonly number[];
  readonly translation: string;
  readonly literalBytes: number;
  /** 2 for a long leading literal, 1 for a long trailing one, else 0. */
  readonly group: number;
  readonly order: number;
}

export interface PatternMatch {
  readonly translation: string;
  /** By hole number. */
  readonly caught: ReadonlyMap<number, string>;
}

const MOST_HOLES = 16;
const LONG_LITERAL_BYTES = 4;
/** Patterns of the last group are not tried on a text this long. */
const LONG_TEXT_BYTES = 80;
const PIECE_LENGTH = 4;
const CHARACTERS_PER_STEP = 16;

const outranks = (a: Pattern, b: Pattern): boolean =>
  (a.literalBytes - b.literalBytes || a.group - b.group || a.order - b.order) > 0;

/** Each pattern is filed under one short piece of its literals, so a text is tried against only a few of thousands. */
export class Patterns {
  readonly #byPiece = new Map<string, Pattern[]>();
  readonly #pieceLengths = new Set<number>();
  #count = 0;

  add(id: string, translation: string): void {
    const pieces = id.split(HOLE);
    const literals = pieces.filter((_, index) => index % 2 === 0);
    const holes = pieces.filter((_, index) => index % 2 === 1).map(Number);
    if (holes.length > MOST_HOLES) return;
    const bytes = literals.map(byteLength);
    const group = (bytes[0] ?? 0) >= LONG_LITERAL_BYTES ? 2 : Number((bytes.at(-1) ?? 0) >= LONG_LITERAL_BYTES);
    const literalBytes = bytes.reduce((sum, length) => sum + length);
    const piece = this.#rarestPiece(literals);
    const filed = this.#byPiece.get(piece) ?? [];
    filed.push({ literals, holes, translation, literalBytes, group, order: this.#count++ });
    this.#byPiece.set(piece, filed);
    this.#pieceLengths.add(piece.length);
  }

  /** The matching pattern with the most literal bytes. */
  match(text: string, budget: Budget): PatternMatch | undefined {
    let best: { pattern: Pattern; caught: Map<number, string> } | undefined;
    budget.spend(this.#pieceLengths.size * text.length);
    const isShort = text.length < LONG_TEXT_BYTES && byteLength(text) < LONG_TEXT_BYTES;
    for (const filed of this.#candidatesFor(text)) {
      budget.spend(filed.length * (1 + text.length / CHARACTERS_PER_STEP));
      for (const pattern of filed) {
        const caught = best && !outranks(pattern, best.pattern) ? undefined : catchHoles(pattern, text);
        if (caught && (pattern.group > 0 || isShort)) best = { pattern, caught };
      }
    }
    return best && { translation: best.pattern.translation, caught: best.caught };
  }

  #candidatesFor(text: string): Set<Pattern[]> {
    const candidates = new Set<Pattern[]>();
    for (const length of this.#pieceLengths) {
      for (let at = 0; at + length <= text.length; at++) {
        const filed = this.#byPiece.get(text.slice(at, at + length));
        if (filed) candidates.add(filed);
      }
    }
    return candidates;
  }

  #rarestPiece(literals: readonly string[]): string {
    const length = Math.min(PIECE_LENGTH, Math.max(...literals.map((literal) => literal.length)));
    let rarest = { piece: "", count: Number.POSITIVE_INFINITY };
    for (const literal of literals) {
      for (let at = 0; at + length <= literal.length && rarest.count > 0; at++) {
        const piece = literal.slice(at, at + length);
        const count = this.#byPiece.get(piece)?.length ?? 0;
        if (count < rarest.count) rarest = { piece, count };
      }
    }
    return rarest.piece;
  }
}

/** Each hole takes at least one character and ends at the first occurrence of the next literal. There is no backtracking. */
function catchHoles({ literals, holes }: Pattern, text: string): Map<number, string> | undefined {
  const [leading = ""] = literals;
  const trailing = literals.at(-1) ?? "";
  if (!text.startsWith(leading) || !text.endsWith(trailing)) return undefined;
  const caught = new Map<number, string>();
  const end = text.length - trailing.length;
  let at = leading.length;
  for (const [index, hole] of holes.entries()) {
    const next = literals[index + 1] ?? "";
    const firstLength = (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
    const stop = index === holes.length - 1 ? end : text.indexOf(next, at + firstLength);
    if (stop <= at || stop > end) return undefined;
    caught.set(hole, text.slice(at, stop));
    at = stop + next.length;
  }
  return caught;
}
