import type { Rect } from "../../layout/shapes.ts";
import type { DrawOp, Ink } from "../../render/draw-op.ts";
import { Utf8Writer } from "../utf8-writer.ts";
import { checkReplyLength, quote, type WriteReal, writeInk } from "./write-words.ts";

const SPACE = 0x20;
const LF = 0x0a;
const MAX_REMEMBERED_COLORS = 1024;

/** Writes draw lists as draw lines. An operation that was in the same place of the last list has its line copied. */
export class DrawWriter {
  #ops: readonly DrawOp[] = [];
  #out = new Utf8Writer();
  #spare = new Utf8Writer();
  /** The length of each line of the last list, in bytes and in characters. */
  #byteCounts = new Int32Array();
  #characterCounts = new Int32Array();
  /** The words of the ink that each colour was last used in. */
  readonly #inks = new Map<number, { readonly alpha: number; readonly words: string }>();
  readonly #real: WriteReal;

  constructor(real: WriteReal) {
    this.#real = real;
  }

  /** Gives the lines in UTF-8, each ending with LF. A later call overwrites them. */
  write(ops: readonly DrawOp[]): Uint8Array {
    const before = this.#ops;
    const earlier = this.#out.bytes;
    [this.#out, this.#spare] = [this.#spare, this.#out];
    const out = this.#out;
    out.clear();
    if (ops.length > this.#byteCounts.length) {
      this.#byteCounts = lengthened(this.#byteCounts, ops.length);
      this.#characterCounts = lengthened(this.#characterCounts, ops.length);
    }
    const byteCounts = this.#byteCounts;
    const characterCounts = this.#characterCounts;
    const shared = Math.min(ops.length, before.length);
    let passed = 0;
    for (let index = 0; index < ops.length; index++) {
      const runStart = passed;
      let runCharacters = 0;
      for (; index < shared && ops[index] === before[index]; index++) {
        passed += byteCounts[index] as number;
        runCharacters += characterCounts[index] as number;
      }
      if (runCharacters > 0) out.copy(earlier.subarray(runStart, passed), runCharacters);
      if (index < ops.length) {
        const { byteCount, characterCount } = out;
        passed += byteCounts[index] as number;
        this.#line(ops[index] as DrawOp);
        byteCounts[index] = out.byteCount - byteCount;
        characterCounts[index] = out.characterCount - characterCount;
      }
      checkReplyLength(out.characterCount);
    }
    this.#ops = ops;
    return out.bytes;
  }

  #line(op: DrawOp): void {
    const out = this.#out;
    if (op.kind === "foreign") out.word(op.line, LF);
    else out.word(op.kind, op.kind === "unclip" ? LF : SPACE);
    switch (op.kind) {
      case "rect":
      case "round":
      case "ring":
        this.#area(op, SPACE);
        if (op.kind !== "rect") this.#number(op.radius);
        if (op.kind === "ring") this.#number(op.width);
        this.#ink(op, LF);
        break;
      case "text":
        this.#number(op.x);
        this.#number(op.y);
        this.#number(op.size);
        this.#number(op.width);
        this.#ink(op, SPACE);
        out.word(quote(op.text), LF);
        break;
      case "image":
        out.word(op.cell === undefined ? `path ${quote(op.source)}` : `atlas ${quote(op.source)} ${op.cell}`, SPACE);
        this.#area(op, SPACE);
        for (const value of [op.u0, op.v0, op.u1, op.v1]) this.#number(value);
        this.#ink(op, LF);
        break;
      case "nine":
        out.word(quote(op.source), SPACE);
        this.#number(op.slice);
        this.#area(op, SPACE);
        for (const value of [op.corner, ...op.columns, ...op.rows]) this.#number(value);
        this.#ink(op, LF);
        break;
      case "native":
      case "clip":
        if (op.kind === "native") out.word(quote(op.tag), SPACE);
        this.#area(op, LF);
    }
  }

  #number(value: number, separator = SPACE): void {
    this.#out.word(this.#real(value), separator);
  }

  #area({ x, y, w, h }: Rect, separator: number): void {
    this.#number(x);
    this.#number(y);
    this.#number(w);
    this.#number(h, separator);
  }

  #ink({ rgb, alpha }: Ink, separator: number): void {
    let ink = this.#inks.get(rgb);
    if (ink?.alpha !== alpha) {
      if (this.#inks.size >= MAX_REMEMBERED_COLORS) this.#inks.clear();
      ink = { alpha, words: writeInk(rgb, alpha, this.#real) };
      this.#inks.set(rgb, ink);
    }
    this.#out.word(ink.words, separator);
  }
}

function lengthened(counts: Int32Array, length: number): Int32Array<ArrayBuffer> {
  const longer = new Int32Array(length);
  longer.set(counts);
  return longer;
}
