import type { TextOp } from "../draw-op.ts";
import { type Easel, type GameFont, setFill, type Typeface } from "./easel.ts";
import { reachOf } from "./tiles.ts";
import { paintTinted } from "./tint.ts";

const SPACE = 32;
/** The baseline is this many ems below the top of the line box. */
const ASCENT_EMS = 0.8;
/** Of a line with more glyphs than this, only those near the clip are drawn. */
const LONG_LINE_GLYPHS = 512;
const OVERHANG_EMS = 4;
/** A host cuts a width to a whole pixel, and may round each advance down, which is no reason to squeeze a line. */
const MEASURING_LOSS_PIXELS = 1.5;

interface Glyph {
  readonly code: number;
  /** Ems from the start of the line. */
  readonly pen: number;
}

/** A line of text in the picture's pixels. */
interface Line {
  readonly glyphs: readonly Glyph[];
  readonly left: number;
  readonly baseline: number;
  /** An em across, which is less than an em down if the line is squeezed into its width. */
  readonly emWidth: number;
  readonly emHeight: number;
  /** The ems that are added after each glyph to spread the line over its width. The pens include them. */
  readonly spacing: number;
}

export function paintText(easel: Easel, op: TextOp): void {
  if (easel.gameFont) paintGameText(easel, op, easel.gameFont);
  else paintInTypeface(easel, op);
}

/** A line that was measured with another font is fitted to its width. Only one that is too wide has its glyphs distorted. */
function setLine({ scaleX, scaleY, clip }: Easel, op: TextOp, advance: (code: number) => number): Line | undefined {
  const em = Math.floor(op.size);
  let glyphs: Glyph[] = [];
  let length = 0;
  for (const character of op.text) {
    const code = character.codePointAt(0) ?? SPACE;
    glyphs.push({ code, pen: length });
    length += advance(code);
  }
  if (!(em > 0 && length > 0 && op.width > 0)) return undefined;

  const sparePixels = op.width - length * em;
  const emWidth = scaleX * (sparePixels < -MEASURING_LOSS_PIXELS ? op.width / length : em);
  const spare = sparePixels >= 1 ? sparePixels / em : 0;
  const [indent, spacing] = glyphs.length > 1 ? [0, spare / (glyphs.length - 1)] : [spare / 2, 0];
  if (spare > 0) glyphs = glyphs.map(({ code, pen }, index) => ({ code, pen: pen + indent + index * spacing }));
  const left = op.x * scaleX;
  const first = (clip.left - left) / emWidth - OVERHANG_EMS;
  const last = (clip.right - left) / emWidth + OVERHANG_EMS;
  return {
    glyphs: glyphs.length > LONG_LINE_GLYPHS ? glyphs.filter((at) => at.pen >= first && at.pen <= last) : glyphs,
    left,
    baseline: (op.y + ASCENT_EMS * em) * scaleY,
    emWidth,
    emHeight: em * scaleY,
    spacing,
  };
}

export function paintInTypeface(easel: Easel, op: TextOp): void {
  const line = setLine(easel, op, easel.typeface.advance);
  if (!line?.glyphs[0]) return;
  const { context, typeface } = easel;
  setFill(context, op);
  context.font = `${line.emHeight}px ${typeface.family}`;
  const start = line.left + line.glyphs[0].pen * line.emWidth;
  context.setTransform(line.emWidth / line.emHeight, 0, 0, 1, start, line.baseline);
  if (line.spacing > 0) context.letterSpacing = `${line.spacing * line.emHeight}px`;
  context.fillText(line.glyphs.map(({ code }) => drawableCharacter(code, typeface)).join(""), 0, 0);
  if (line.spacing > 0) context.letterSpacing = "0px";
  context.resetTransform();
}

/** A character that our font lacks would come from one of the machine's, so it is drawn as it is measured: `?`. */
function drawableCharacter(code: number, typeface: Typeface): string {
  if (code <= SPACE) return " ";
  return typeface.covers(code) ? String.fromCodePoint(code) : "?";
}

function paintGameText(easel: Easel, op: TextOp, font: GameFont): void {
  const line = setLine(easel, op, (code) => font.adv[font.glyphOf(code)] ?? 0);
  if (!line) return;
  const { cell, cols } = font;
  const [width, height] = [(cell / font.em) * line.emWidth, (cell / font.em) * line.emHeight];
  const top = line.baseline + font.base_y * line.emHeight - height;
  const space = font.glyphOf(SPACE);
  paintTinted(easel, op, reachOf(op, easel), (context) => {
    for (const { code, pen } of line.glyphs) {
      const glyph = font.glyphOf(code);
      if (glyph === space) continue;
      const [column, row] = [glyph % cols, Math.floor(glyph / cols)];
      const left = line.left + (pen - font.pad_x) * line.emWidth;
      context.drawImage(font.sheet, column * cell, row * cell, cell, cell, left, top, width, height);
    }
  });
}
