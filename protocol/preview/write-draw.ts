import type { Area, DrawOp, Ink } from "../../render/draw-op.ts";
import { checkReplyLength, quote, type WriteReal, writeRgb } from "./write-words.ts";

/** Writes draw lists as draw lines. An operation that was in the same place of the last list is not written again. */
export class DrawWriter {
  #ops: readonly DrawOp[] = [];
  readonly #lines: string[] = [];
  #lastInk = { rgb: -1, alpha: 0, text: "" };
  readonly #real: WriteReal;

  constructor(real: WriteReal) {
    this.#real = real;
  }

  /** Each line ends with LF. */
  write(ops: readonly DrawOp[]): string {
    const lines = this.#lines;
    for (let index = 0, length = 0; index < ops.length; index++) {
      const op = ops[index] as DrawOp;
      // Joining, unlike `+`, gives a flat string, which later frames can copy in one go.
      if (op !== this.#ops[index]) lines[index] = this.#wordsOf(op).join(" ");
      length += (lines[index] as string).length;
      checkReplyLength(length);
    }
    lines.length = ops.length;
    this.#ops = ops;
    return lines.length === 0 ? "" : `${lines.join("\n")}\n`;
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
    }
  }

  #area(area: Area): string {
    return writeArea(area, this.#real);
  }

  #ink(ink: Ink): string {
    if (ink.rgb !== this.#lastInk.rgb || ink.alpha !== this.#lastInk.alpha) {
      this.#lastInk = { rgb: ink.rgb, alpha: ink.alpha, text: writeInk(ink, this.#real) };
    }
    return this.#lastInk.text;
  }
}

export function writeArea({ x, y, w, h }: Area, real: WriteReal): string {
  return `${real(x)} ${real(y)} ${real(w)} ${real(h)}`;
}

export function writeInk({ rgb, alpha }: Ink, real: WriteReal): string {
  return `${writeRgb(rgb)} ${real(alpha)}`;
}
