import type { Rect } from "../../layout/shapes.ts";
import type { DrawOp, Ink } from "../../render/draw-op.ts";
import { Utf8Writer } from "../utf8-writer.ts";
import { checkReplyLength, quote, type WriteReal, writeInk } from "./write-words.ts";

const SPACE = 0x20;
const LF = 0x0a;
const USUAL_LINE_BYTES = 64;
const MAX_REMEMBERED_COLORS = 1024;

/** A draw list as it was written, with the offset at which each line starts, and a last one for the end. */
class Written {
  ops: readonly DrawOp[] = [];
  readonly text = new Utf8Writer();
  byteOffsets = new Int32Array(1);
  characterOffsets = new Int32Array(1);

  restart(ops: readonly DrawOp[], likelyBytes: number): void {
    this.ops = ops;
    this.text.clear(likelyBytes);
    if (ops.length < this.byteOffsets.length) return;
    this.byteOffsets = new Int32Array(2 * ops.length + 1);
    this.characterOffsets = new Int32Array(2 * ops.length + 1);
  }

  /** Takes the lines from `start` on out of an earlier list, from its line `from`, for as long as the two agree. */
  copyRun(start: number, earlier: Written, from: number): number {
    const { ops, text, byteOffsets, characterOffsets } = this;
    const { ops: earlierOps, byteOffsets: earlierBytes, characterOffsets: earlierCharacters } = earlier;
    const firstByte = earlierBytes[from] as number;
    const firstCharacter = earlierCharacters[from] as number;
    const [byteShift, characterShift] = [text.byteCount - firstByte, text.characterCount - firstCharacter];
    const most = Math.min(ops.length - start, earlierOps.length - from);
    let count = 0;
    while (count < most && ops[start + count] === earlierOps[from + count]) {
      count++;
      byteOffsets[start + count] = (earlierBytes[from + count] as number) + byteShift;
      characterOffsets[start + count] = (earlierCharacters[from + count] as number) + characterShift;
    }
    const characterCount = (earlierCharacters[from + count] as number) - firstCharacter;
    text.copy(earlier.text.bytes.subarray(firstByte, earlierBytes[from + count]), characterCount);
    return count;
  }
}

/**
 * Writes draw lists as draw lines. An operation that was as far from the start of the last list, or from its end, has
 * its line copied.
 */
export class DrawWriter {
  #now = new Written();
  #before = new Written();
  #out = this.#now.text;
  /** The words of the ink that each colour was last used in. */
  readonly #inks = new Map<number, { readonly alpha: number; readonly words: string }>();
  readonly #real: WriteReal;

  constructor(real: WriteReal) {
    this.#real = real;
  }

  /** Gives the lines in UTF-8, each ending with LF. A later call overwrites them. */
  write(ops: readonly DrawOp[]): Uint8Array {
    const [before, now] = [this.#now, this.#before];
    [this.#before, this.#now, this.#out] = [before, now, now.text];
    const likelyBytes = ops.length * USUAL_LINE_BYTES;
    now.restart(ops, likelyBytes);
    now.text.reserve(likelyBytes);
    const shift = before.ops.length - ops.length;
    for (let index = 0; index < ops.length; ) {
      const op = ops[index] as DrawOp;
      if (op === before.ops[index]) index += now.copyRun(index, before, index);
      else if (index + shift >= 0 && op === before.ops[index + shift])
        index += now.copyRun(index, before, index + shift);
      else {
        this.#line(op);
        index++;
        now.byteOffsets[index] = now.text.byteCount;
        now.characterOffsets[index] = now.text.characterCount;
      }
      checkReplyLength(now.text.characterCount);
    }
    // The earlier list is of no more use, and may have been far longer.
    before.restart([], likelyBytes);
    return now.text.bytes;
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
