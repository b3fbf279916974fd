import type { Rect } from "../../layout/shapes.ts";
import type { DrawOp, Ink } from "../../render/draw-op.ts";
import { checkReplyLength, quote, type WriteReal, writeRgb } from "./write-words.ts";

const LINES_PER_BLOCK = 256;

/** Writes draw lists as draw lines. An operation that was in the same place of the last list is not written again. */
export class DrawWriter {
  #ops: readonly DrawOp[] = [];
  readonly #lines: string[] = [];
  /** The lines again, joined in runs, so that a small change joins few of them anew. */
  readonly #blocks: string[] = [];
  #lastInk = { rgb: -1, alpha: 0, text: "" };
  readonly #real: WriteReal;

  constructor(real: WriteReal) {
    this.#real = real;
  }

  /** Each line ends with LF. */
  write(ops: readonly DrawOp[]): string {
    const lines = this.#lines;
    const blocks = this.#blocks;
    let text = "";
    let written = 0;
    for (let start = 0; start < ops.length; start += LINES_PER_BLOCK) {
      const end = Math.min(start + LINES_PER_BLOCK, ops.length);
      let block =
        end === Math.min(start + LINES_PER_BLOCK, this.#ops.length) ? blocks[start / LINES_PER_BLOCK] : undefined;
      for (let index = start; index < end; index++) {
        if (ops[index] === this.#ops[index]) continue;
        // Joining, unlike `+`, gives a flat string, which later frames can copy in one go.
        lines[index] = this.#wordsOf(ops[index] as DrawOp).join(" ");
        block = undefined;
        written += (lines[index] as string).length;
        checkReplyLength(written);
      }
      block ??= [...lines.slice(start, end), ""].join("\n");
      blocks[start / LINES_PER_BLOCK] = block;
      text += block;
      checkReplyLength(text.length);
    }
    lines.length = ops.length;
    blocks.length = Math.ceil(ops.length / LINES_PER_BLOCK);
    this.#ops = ops;
    return text;
  }

  #wordsOf(op: DrawOp): string[] {
    const real = this.#real;
    switch (op.kind) {
      case "rect":
        return ["rect", this.#area(op), this.#ink(op)];
      case "round":
        return ["round", this.#area(op), real(op.radius), this.#ink(op)];
      case "ring":
        return ["ring", this.#area(op), real(op.radius), real(op.width), this.#ink(op)];
      case "text":
        return ["text", real(op.x), real(op.y), real(op.size), real(op.width), this.#ink(op), quote(op.text)];
      case "image": {
        const source = op.cell === undefined ? `path ${quote(op.source)}` : `atlas ${quote(op.source)} ${op.cell}`;
        return ["image", source, this.#area(op), ...[op.u0, op.v0, op.u1, op.v1].map(real), this.#ink(op)];
      }
      case "nine":
        return [
          "nine",
          quote(op.source),
          real(op.slice),
          this.#area(op),
          ...[op.corner, ...op.columns, ...op.rows].map(real),
          this.#ink(op),
        ];
      case "clip":
        return ["clip", this.#area(op)];
      case "unclip":
        return ["unclip"];
      case "native":
        return ["native", quote(op.tag), this.#area(op)];
      case "foreign":
        return [op.line];
    }
  }

  #area(area: Rect): string {
    return writeArea(area, this.#real);
  }

  #ink(ink: Ink): string {
    if (ink.rgb !== this.#lastInk.rgb || ink.alpha !== this.#lastInk.alpha) {
      this.#lastInk = { rgb: ink.rgb, alpha: ink.alpha, text: writeInk(ink, this.#real) };
    }
    return this.#lastInk.text;
  }
}

export function writeArea({ x, y, w, h }: Rect, real: WriteReal): string {
  return `${real(x)} ${real(y)} ${real(w)} ${real(h)}`;
}

export function writeInk({ rgb, alpha }: Ink, real: WriteReal): string {
  return `${writeRgb(rgb)} ${real(alpha)}`;
}
