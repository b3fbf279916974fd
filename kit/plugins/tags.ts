import type { HostTag } from "../../host/controls/control.ts";
import { type Element, plainText } from "../../layout/index.ts";
import { readDrawLine } from "../../protocol/preview/read-draw.ts";
import { isTerminalLine } from "../../protocol/preview/read-reply.ts";
import { splitWords } from "../../protocol/preview/words.ts";
import { writeRgb } from "../../protocol/preview/write-words.ts";
import type { DrawOp } from "../../render/draw-op.ts";
import type { DrawnElement, TagOptions } from "./api.ts";
import { listOfLines } from "./checks.ts";

/** The value of one of the added properties for an element. */
export type ReadProperty = (element: Element, name: string) => string | undefined;

/** Elements hold 32-bit floats, which a template string would write with sixteen digits. */
const toThousandths = (value: number): number => Math.round(value * 1000) / 1000 || 0;

function shown(element: Element, opacity: number, readProperty: ReadProperty): DrawnElement {
  const { tag, id, x, y, w, h, attributes, style } = element;
  return {
    tag,
    id,
    box: { x: toThousandths(x), y: toThousandths(y), w: toThousandths(w), h: toThousandths(h) },
    color: writeRgb(style.inherited.color.rgb),
    opacity: toThousandths(opacity),
    attribute: (name) => (attributes.get(name) === undefined ? undefined : plainText(attributes.get(name))),
    property: (name) => readProperty(element, name),
  };
}

function opOf(line: string): DrawOp {
  const [name = ""] = splitWords(line, 1);
  if (["", "frame", "end"].includes(name) || isTerminalLine(line)) {
    throw new TypeError(`${JSON.stringify(line)} cannot be a draw line`);
  }
  return readDrawLine(line);
}

/** `fail` is told what `draw` threw, and throws in its turn. */
export function hostTagOf({ size, draw }: TagOptions, read: ReadProperty, fail: (error: unknown) => never): HostTag {
  const spec: HostTag = { kind: "native", size: size ?? { width: 0, height: 0 } };
  if (!draw) return spec;
  return {
    ...spec,
    draw(element, opacity) {
      try {
        return listOfLines(draw(shown(element, opacity, read)), "what draw returns").map(opOf);
      } catch (error) {
        return fail(error);
      }
    },
  };
}
