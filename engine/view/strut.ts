import { COLUMN, type Element, type GeneratedPart } from "../../layout/index.ts";

type Extents = readonly [width: number, height: number | string];

const ONE_LINE = "1.25em";
const BAR: Extents = [200, 16];
const VERTICAL_BAR: Extents = [16, 200];
const MARK: Extents = [0, ONE_LINE];

const BY_TAG = new Map<string, Extents>([
  ["input", [188, ONE_LINE]],
  ["select", [170, ONE_LINE]],
  ["list", [200, 120]],
  ["scrollbar", BAR],
]);

const BY_INPUT_TYPE = new Map([
  ["checkbox", MARK],
  ["radio", MARK],
  ["range", BAR],
]);

/**
 * An empty child that gives a control its size when the app gives it none. A size in the default sheet would do that
 * too, but would keep the control from stretching between two insets or across a column.
 */
export function strutOf({ key, tag, attributes }: Element): GeneratedPart | undefined {
  const extents = (tag === "input" && BY_INPUT_TYPE.get(attributes.text("type"))) || BY_TAG.get(tag);
  if (!extents) return undefined;
  const [width, height] = extents === BAR && attributes.flag("vertical") ? VERTICAL_BAR : extents;
  return { key: `${key}/strut`, tag: "", spec: COLUMN, attributes: { width, height } };
}
