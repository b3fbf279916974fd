import type { Point, Sides } from "../../layout/shapes.ts";
import { Refusal } from "../../protocol/refusal.ts";
import { roundToEven } from "../../protocol/robot/numbers.ts";
import { sameName } from "../../protocol/text.ts";
import { geometryOf, keepChildrenStill, place } from "../ui/placement.ts";
import type { WidgetRegistry } from "../ui/registry.ts";
import { SIGNAL_LEVELS, type Traits } from "../ui/traits.ts";
import type { Widget } from "../ui/widget.ts";
import { PushButton } from "../widgets/button.ts";
import { EditBox } from "../widgets/edit-box.ts";
import { ListBox } from "../widgets/list-box.ts";
import { Image, Label } from "../widgets/passive.ts";
import { ScrollBar } from "../widgets/scroll-bar.ts";
import type { Slot, SlotValue } from "./slot.ts";

type Field<Owner> = (widget: Owner, registry: WidgetRegistry) => Slot;
type Fields<Owner> = Readonly<Record<string, Field<Owner>>>;

const PIVOTS: Readonly<Record<string, Point>> = {
  TopLeft: { x: 0, y: 0 },
  TopRight: { x: 1, y: 0 },
  BottomLeft: { x: 0, y: 1 },
  BottomRight: { x: 1, y: 1 },
  Center: { x: 0.5, y: 0.5 },
};

/** Whoever writes a slot has already given the value the type of `current`. */
function slot<Value extends SlotValue>(current: Value, store: (value: Value) => unknown): Slot {
  return { get: () => current, set: (value) => store(value as Value) };
}

function choice<Option extends string>(options: readonly Option[], text: string): Option {
  const option = options.find((each) => sameName(each, text.trim()));
  if (!option) throw new Refusal(`expected one of ${options.join(", ")}, found ${text}`);
  return option;
}

function positive(value: number): number {
  if (value <= 0) throw new Refusal(`expected a number above 0, found ${value}`);
  return value;
}

type PlainTrait = { [Name in keyof Traits]: Traits[Name] extends SlotValue ? Name : never }[keyof Traits];

function trait<Name extends PlainTrait>(name: Name, check = (value: Traits[Name]) => value): Field<Widget> {
  return (widget) => slot(widget.traits[name], (value) => widget.write({ traits: { [name]: check(value) } }));
}

function geometry(name: "x" | "y" | "width" | "height"): Field<Widget> {
  return (widget) =>
    slot(geometryOf(widget)[name], (value) => {
      if (name === "width" || name === "height") keepChildrenStill(widget, "size");
      place(widget, { [name]: name === "x" || name === "y" ? value : Math.max(0, value) });
    });
}

function anchor(edge: keyof Sides): Field<Widget> {
  return (widget) =>
    slot(widget.traits.anchors[edge], (value) => {
      // The new anchor applies from the parent's present size on.
      place(widget);
      widget.write({ traits: { anchors: { ...widget.traits.anchors, [edge]: value } } });
    });
}

/** A field that is a style property. What was written to it counts before a layout has applied it. */
function styled<Value extends string | number>(
  widget: Widget,
  property: string,
  laidOut: Value,
  check: (value: Value) => Value,
): Slot {
  const current = (widget.written?.style[property] as Value | undefined) ?? laidOut;
  return slot(current, (value) => widget.write({ style: { [property]: check(value) } }));
}

function padding(side: keyof Sides): Field<Widget> {
  return (widget) =>
    styled(widget, `padding-${side}`, widget.blueprint.padding[side] / widget.innerScale, (value) => {
      keepChildrenStill(widget, "padding");
      return value;
    });
}

/** A field that is one of a widget's own numbers or flags. */
function stored<Name extends string>(record: Record<Name, SlotValue>, name: Name): Slot {
  return slot(record[name], (value) => Object.assign(record, { [name]: value }));
}

const COMMON: Fields<Widget> = {
  name: (widget, registry) => slot(widget.name, (name) => registry.rename(widget, name)),
  x: geometry("x"),
  y: geometry("y"),
  width: geometry("width"),
  height: geometry("height"),
  scale: trait("scale", positive),
  pivot(widget) {
    const { x, y } = widget.traits.pivot;
    const current = Object.keys(PIVOTS).find((name) => PIVOTS[name]?.x === x && PIVOTS[name].y === y) ?? `${x},${y}`;
    return slot(current, (name) => {
      const pivot = PIVOTS[choice(Object.keys(PIVOTS), name)];
      // The position stays, so the element moves.
      place(widget);
      widget.write({ traits: { pivot } });
    });
  },
  "anchors.x1": anchor("left"),
  "anchors.y1": anchor("top"),
  "anchors.x2": anchor("right"),
  "anchors.y2": anchor("bottom"),
  paddingleft: padding("left"),
  paddingtop: padding("top"),
  paddingright: padding("right"),
  paddingbottom: padding("bottom"),
  visible: trait("visible"),
  enabled: trait("enabled"),
  canhavefocus: trait("canHaveFocus"),
  clipchildren: trait("clipChildren"),
  parentclip: trait("parentClip"),
  order: trait("order", roundToEven),
  transpmode: (widget) =>
    slot<string>(widget.traits.opaque ? "opaque" : "transparent", (mode) =>
      widget.write({ traits: { opaque: choice(["transparent", "opaque"], mode) === "opaque" } }),
    ),
  signals: trait("signals", (level) => choice(SIGNAL_LEVELS, level)),
  caption: trait("caption"),
  hint: trait("hint"),
  color: trait("color", (color) => (/^[\da-f]/i.test(color) ? `$${color}` : color)),
  font: (widget) => styled(widget, "font-size", widget.blueprint.fontSize, positive),
  styleinfo: trait("styleInfo"),
};

function ofClass<Owner extends Widget>(owner: abstract new (...args: never[]) => Owner, fields: Fields<Owner>) {
  const byName = new Map(Object.entries(fields));
  return {
    names: [...byName.keys()],
    find: (widget: Widget, name: string, registry: WidgetRegistry) =>
      widget instanceof owner ? byName.get(name)?.(widget, registry) : undefined,
  };
}

const ALIGNMENTS = ["left", "center", "right"] as const;

/** The fields that only some classes have, by the name the manual gives the class. */
const SPECIAL = {
  label: ofClass(Label, {
    align: (label) =>
      styled<string>(label, "text-align", label.blueprint.element?.style.textAlign ?? "left", (side) =>
        choice(ALIGNMENTS, side),
      ),
    topofs: ({ look }) => stored(look, "textRise"),
  }),
  button: ofClass(PushButton, {
    default: ({ flags }) => stored<"isDefault">(flags, "isDefault"),
    pressed: (button) => slot(button.isActive || button.isChecked, (pressed) => button.storePressed(pressed)),
    pending: ({ flags }) => slot(flags.pending ?? false, (pending) => Object.assign(flags, { pending })),
  }),
  "edit box": ofClass(EditBox, {
    text: ({ line }) => slot(line.text, (text) => line.store(text)),
    maxlength: ({ line }) => stored<"maxLength">(line, "maxLength"),
    password: ({ look }) => stored(look, "password"),
  }),
  image: ofClass(Image, {
    src: (image) => slot(image.written?.src ?? image.blueprint.attribute("src") ?? "", (src) => image.write({ src })),
  }),
  "list box": ofClass(ListBox, {
    lineheight: (list) =>
      slot(list.lines.height, (height) => {
        list.lines.height = Math.max(1, positive(height));
        list.onLaidOut();
      }),
  }),
  "scroll bar": ofClass(ScrollBar, {
    min: ({ range }) => stored(range.limits, "min"),
    max: ({ range }) => stored(range.limits, "max"),
    pagesize: ({ range }) => stored(range.limits, "page"),
  }),
};

/** The manual lists these. */
export const FIELD_NAMES: readonly (readonly [owner: string, names: readonly string[]])[] = [
  ["any element", Object.keys(COMMON)],
  ...Object.entries(SPECIAL).map(([owner, { names }]) => [owner, names] as const),
];

const STEP = /^(?:parent|children\[(\d+)\])\./;

/** A field by its path from a widget, in any case: `width`, `parent.caption`, `children[0].visible`. */
export function findField(start: Widget, path: string, registry: WidgetRegistry): Slot | undefined {
  let widget: Widget | undefined = start;
  let name = path.toLowerCase();
  for (let step = STEP.exec(name); step && widget; step = STEP.exec(name)) {
    widget = step[1] === undefined ? widget.parent : widget.children[Number(step[1])];
    name = name.slice(step[0].length);
  }
  if (!widget) return undefined;
  if (Object.hasOwn(COMMON, name)) return COMMON[name]?.(widget, registry);
  for (const fields of Object.values(SPECIAL)) {
    const found = fields.find(widget, name, registry);
    if (found) return found;
  }
  return undefined;
}
