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
import type { DrawOp, Ink } from "./draw-op.ts";
import { checkOpCount } from "./op-limit.ts";

const SHRINK_STEP = 0.5;
/** The first guess at a shrunken size is nearly right, so only an absurd size needs more steps than this. */
const MAX_SHRINK_STEPS = 256;

/** Text is never centred vertically, nor clipped to its box. */
export function addText(ops: DrawOp[], element: Element, opacity: number, font: Font): void {
  const { inherited, textAlign } = element.style;
  const { fontSize, textShadow, letterSpacing } = inherited;
  const content = contentBox(element);
  const { lines, size } = fitted(element, content.w, font);
  const lineHeight = lineHeightOf(inherited);
  const top = f32(content.y + f32(lineHeight - f32(NORMAL_LINE_HEIGHT * fontSize)) / 2);
  const ink = inkOf(inherited.color, opacity);
  const ruler = letterSpacing === 0 ? undefined : new Ruler(font, size);

  /** A spaced line is drawn letter by letter. The pen moves by whole-pixel widths, so it may fall short of the line's. */
  const add = ({ text, width }: TextLine, x: number, y: number, { rgb, alpha }: Ink): void => {
    if (!ruler || text === "") {
      ops.push({ kind: "text", x, y, size, width, text, rgb, alpha });
      return;
    }
    let pen = x;
    for (const letter of text) {
      const own = ruler.width(letter);
      ops.push({ kind: "text", x: pen, y, size, width: own, text: letter, rgb, alpha });
      pen = f32(f32(pen + own) + letterSpacing);
    }
  };
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as TextLine;
    const spare = f32(content.w - line.width);
    const x = textAlign === "left" ? content.x : f32(content.x + (textAlign === "center" ? spare / 2 : spare));
    const y = f32(top + f32(index * lineHeight));
    checkOpCount(ops.length + (letterSpacing === 0 ? 0 : line.text.length));
    if (textShadow && textShadow.color.rgb >= 0)
      add(line, f32(x + textShadow.dx), f32(y + textShadow.dy), inkOf(textShadow.color, opacity));
    add(line, x, y, ink);
  }
}

/** Wrapped lines stay as they were broken. A single line is shrunk by `text-fit`, and cut by that or by an ellipsis. */
function fitted({ measured, style }: Element, room: number, font: Font): { lines: readonly TextLine[]; size: number } {
  const { fontSize, leastFontSize, letterSpacing } = style.inherited;
  const rulerAt = (size: number): Ruler => new Ruler(font, size, letterSpacing);
  const lines = measured?.lines ?? [];
  const [line] = lines;
  const shrinks = leastFontSize > 0 && room > 0;
  if (!line || measured?.wrapped || line.width <= room || !(shrinks || style.ellipsis))
    return { lines, size: fontSize };

  let size = shrinks ? Math.max(leastFontSize, f32(f32(fontSize * room) / line.width)) : fontSize;
  for (
    let step = 0;
    shrinks && step < MAX_SHRINK_STEPS && size > leastFontSize && rulerAt(size).width(line.text) > room;
    step++
  ) {
    size = Math.max(leastFontSize, f32(size - SHRINK_STEP));
  }
  return { lines: [rulerAt(size).cut(line.text, room)], size };
}
