import {
  contentBox,
  type Element,
  type Font,
  f32,
  lineHeightOf,
  NORMAL_LINE_HEIGHT,
  Ruler,
  type TextLine,
} from "../layout/index.ts";
import { inkOf } from "./box-ops.ts";
import type { DrawOp, Ink, TextOp } from "./draw-op.ts";
import { checkOpCount } from "./op-limit.ts";

const SHRINK_STEP = 0.5;
/** The first guess at a shrunken size is nearly right, so only an absurd size needs more steps than this. */
const MAX_SHRINK_STEPS = 256;

/** Text is never centred vertically, nor clipped to its box. */
export function addText(ops: DrawOp[], element: Element, opacity: number, font: Font): void {
  const { inherited, textAlign } = element.style;
  const { fontSize, textShadow, letterSpacing } = inherited;
  const content = contentBox(element);
  const squeezed = squeezedLine(element, content.w, font);
  const lines = squeezed ? [squeezed] : (element.measured?.lines ?? []);
  const size = squeezed?.size ?? fontSize;
  const lineHeight = lineHeightOf(inherited);
  const top = f32(content.y + f32(lineHeight - f32(NORMAL_LINE_HEIGHT * fontSize)) / 2);
  const ruler = letterSpacing === 0 ? undefined : new Ruler(font, size);
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as TextLine;
    const spare = f32(content.w - line.width);
    const x = textAlign === "left" ? content.x : f32(content.x + (textAlign === "center" ? spare / 2 : spare));
    const y = f32(top + f32(index * lineHeight));
    checkOpCount(ops.length + (letterSpacing === 0 ? 0 : line.text.length));
    if (textShadow && textShadow.color.rgb >= 0) {
      const shadow = textOp(
        line,
        f32(x + textShadow.dx),
        f32(y + textShadow.dy),
        size,
        inkOf(textShadow.color, opacity),
      );
      addLine(ops, shadow, ruler, letterSpacing);
    }
    addLine(ops, textOp(line, x, y, size, inkOf(inherited.color, opacity)), ruler, letterSpacing);
  }
}

function textOp({ text, width }: TextLine, x: number, y: number, size: number, { rgb, alpha }: Ink): TextOp {
  return { kind: "text", x, y, size, width, text, rgb, alpha };
}

/** A spaced line is drawn letter by letter. The pen moves by whole-pixel widths, so it may fall short of the line's. */
function addLine(ops: DrawOp[], line: TextOp, ruler: Ruler | undefined, letterSpacing: number): void {
  if (!ruler || line.text === "") {
    ops.push(line);
    return;
  }
  let pen = line.x;
  for (const text of line.text) {
    const width = ruler.width(text);
    ops.push(textOp({ text, width }, pen, line.y, line.size, line));
    pen = f32(f32(pen + width) + letterSpacing);
  }
}

/** A single line that overflows is shrunk by `text-fit`, and cut by that or by an ellipsis. Other lines stay as they are. */
function squeezedLine(
  { measured, style }: Element,
  room: number,
  font: Font,
): (TextLine & { size: number }) | undefined {
  const { fontSize, leastFontSize, letterSpacing } = style.inherited;
  const line = measured?.lines?.[0];
  const shrinks = leastFontSize > 0 && room > 0;
  if (!line || measured?.wrapped || line.width <= room || !(shrinks || style.ellipsis)) return undefined;

  let size = shrinks ? Math.max(leastFontSize, f32(f32(fontSize * room) / line.width)) : fontSize;
  for (let step = 0; shrinks && step < MAX_SHRINK_STEPS && size > leastFontSize; step++) {
    if (!(new Ruler(font, size, letterSpacing).width(line.text) > room)) break;
    size = Math.max(leastFontSize, f32(size - SHRINK_STEP));
  }
  return { ...new Ruler(font, size, letterSpacing).cut(line.text, room), size };
}
