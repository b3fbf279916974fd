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
  /** An em, across (with the stretch that fits the line to its width) and down. */
  readonly emWidth: number;
  readonly emHeight: number;
}

export function paintText(easel: Easel, op: TextOp): void {
  if (easel.gameFont) paintGameText(easel, op, easel.gameFont);
  else paintInTypeface(easel, op);
}

function setLine({ scaleX, scaleY, clip }: Easel, op: TextOp, advance: (code: number) => number): Line | undefined {
  const em = Math.floor(op.size);
  const glyphs: Glyph[] = [];
  let pen = 0;
  for (const character of op.text) {
    const code = character.codePointAt(0) ?? SPACE;
    glyphs.push({ code, pen });
    pen += advance(code);
  }
  if (!(em > 0 && pen > 0 && op.width > 0)) return undefined;

  // A width is cut to a whole pixel when it is measured, which is no reason to squeeze the line.
  const emWidth = scaleX * (Math.abs(pen * em - op.width) < 1 ? em : op.width / pen);
  const left = op.x * scaleX;
  const first = (clip.left - left) / emWidth - OVERHANG_EMS;
  const last = (clip.right - left) / emWidth + OVERHANG_EMS;
  return {
    glyphs: glyphs.length > LONG_LINE_GLYPHS ? glyphs.filter((at) => at.pen >= first && at.pen <= last) : glyphs,
    left,
    baseline: (op.y + ASCENT_EMS * em) * scaleY,
    emWidth,
    emHeight: em * scaleY,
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
  context.fillText(line.glyphs.map(({ code }) => drawableCharacter(code, typeface)).join(""), 0, 0);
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
