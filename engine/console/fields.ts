import type { Point } from "../../layout/shapes.ts";
import { Refusal } from "../../protocol/refusal.ts";
import { roundToEven } from "../../protocol/robot/numbers.ts";
import type { Rect } from "../surface/geometry.ts";
import { keepingChildrenStill, place } from "../ui/placement.ts";
import { SIGNAL_LEVELS, type Traits } from "../ui/traits.ts";
import type { Widget } from "../ui/widget.ts";
import { positionOf, sizeOf } from "../ui/widget-geometry.ts";
import { PushButton } from "../widgets/button.ts";
import { EditBox } from "../widgets/edit-box.ts";
import { ListBox } from "../widgets/list-box.ts";
import { Image, Label } from "../widgets/passive.ts";
import { ScrollBar } from "../widgets/scroll-bar.ts";
import type { Slot, SlotValue } from "./slot.ts";

type Field<Owner> = (widget: Owner) => Slot;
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
  const option = options.find((each) => each.toLowerCase() === text.trim().toLowerCase());
  if (!option) throw new Refusal(`expected one of ${options.join(", ")}, found ${text}`);
  return option;
}

function positive(value: number): number {
  if (value <= 0) throw new Refusal(`expected a number above 0, found ${value}`);
  return value;
}

type PlainTrait = { [Name in keyof Traits]: Traits[Name] extends SlotValue ? Name : never }[keyof Traits];

function trait<Name extends PlainTrait>(name: Name, check = (value: Traits[Name]) => value): Field<Widget> {
  return (widget) => slot(widget.traits[name], (value) => widget.writeTraits({ [name]: check(value) }));
}

function geometry(name: "x" | "y" | "width" | "height"): Field<Widget> {
  return (widget) =>
    slot({ ...positionOf(widget), ...sizeOf(widget) }[name], (value) =>
      keepingChildrenStill(widget, () => place(widget, { [name]: value })),
    );
}

function anchor(edge: keyof Rect): Field<Widget> {
  return (widget) =>
    slot(widget.traits.anchors[edge], (value) => {
      // The new anchor applies from the parent's present size on.
      place(widget, {});
      widget.writeTraits({ anchors: { ...widget.traits.anchors, [edge]: value } });
    });
}

const writeStyle = (widget: Widget, property: string, value: string | number) =>
  widget.write(({ style }) => style.set(property, value));

function padding(side: keyof Rect): Field<Widget> {
  return (widget) => {
    const current = widget.blueprint.padding[side] / (widget.outerScale * widget.traits.scale);
    return slot(current, (value) => keepingChildrenStill(widget, () => writeStyle(widget, `padding-${side}`, value)));
  };
}

/** A number or a flag of the widget's own state. */
function stored<Value extends SlotValue>(widget: Widget, current: Value, store: (value: Value) => unknown): Slot {
  return slot(current, (value) => {
    store(value);
    widget.touch();
  });
}

const COMMON: Fields<Widget> = {
  name: (widget) => slot(widget.name, (name) => widget.rename(name)),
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
      place(widget, {});
      widget.writeTraits({ pivot });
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
      widget.writeTraits({ opaque: choice(["transparent", "opaque"], mode) === "opaque" }),
    ),
  signals: trait("signals", (level) => choice(SIGNAL_LEVELS, level)),
  caption: trait("caption"),
  hint: trait("hint"),
  color: trait("color", (color) => (/^[\da-f]/i.test(color) ? `$${color}` : color)),
  font: (widget) => slot(widget.blueprint.fontSize, (size) => writeStyle(widget, "font-size", positive(size))),
  styleinfo: trait("styleInfo"),
};

function ofClass<Owner extends Widget>(owner: abstract new (...args: never[]) => Owner, fields: Fields<Owner>) {
  const byName = new Map(Object.entries(fields));
  return {
    names: [...byName.keys()],
    find: (widget: Widget, name: string) => (widget instanceof owner ? byName.get(name)?.(widget) : undefined),
  };
}

function rangeField(name: "min" | "max" | "page"): Field<ScrollBar> {
  return (bar) =>
    stored(bar, bar.range[name], (value) => {
      bar.range[name] = value;
    });
}

const ALIGNMENTS = ["left", "center", "right"] as const;

/** The fields that only some classes have, by the name the manual gives the class. */
const SPECIAL = {
  label: ofClass(Label, {
    align: (label) =>
      slot<string>(label.blueprint.element?.style.textAlign ?? "left", (side) =>
        writeStyle(label, "text-align", choice(ALIGNMENTS, side)),
      ),
    topofs: (label) =>
      stored(label, label.textRise, (textRise) => {
        label.textRise = textRise;
      }),
  }),
  button: ofClass(PushButton, {
    default: (button) =>
      stored(button, button.isDefault, (isDefault) => {
        button.isDefault = isDefault;
      }),
    pressed: (button) => slot(button.isActive || button.isChecked, (pressed) => button.storePressed(pressed)),
    pending: (button) =>
      slot(button.pending ?? false, (pending) => {
        button.pending = pending;
      }),
  }),
  "edit box": ofClass(EditBox, {
    text: (box) => stored(box, box.line.text, (text) => box.line.store(text)),
    maxlength: (box) =>
      stored(box, box.line.maxLength, (maxLength) => {
        box.line.maxLength = maxLength;
      }),
    password: (box) =>
      stored(box, box.password, (password) => {
        box.password = password;
      }),
  }),
  image: ofClass(Image, {
    src: (image) =>
      slot(image.written?.src ?? image.blueprint.attribute("src") ?? "", (src) =>
        image.write((written) => {
          written.src = src;
        }),
      ),
  }),
  "list box": ofClass(ListBox, {
    lineheight: (list) =>
      stored(list, list.lineHeight, (height) => {
        list.lineHeight = Math.max(1, positive(height));
        list.onLaidOut();
      }),
  }),
  "scroll bar": ofClass(ScrollBar, { min: rangeField("min"), max: rangeField("max"), pagesize: rangeField("page") }),
};

/** For the manual. */
export const FIELD_NAMES: readonly (readonly [owner: string, names: readonly string[]])[] = [
  ["any element", Object.keys(COMMON)],
  ...Object.entries(SPECIAL).map(([owner, { names }]) => [owner, names] as const),
];

const STEP = /^(?:parent|children\[(\d+)\])\./;

/** A field by its path from a widget, in any case: `width`, `parent.caption`, `children[0].visible`. */
export function findField(start: Widget, path: string): Slot | undefined {
  let widget: Widget | undefined = start;
  let name = path.toLowerCase();
  for (let step = STEP.exec(name); step && widget; step = STEP.exec(name)) {
    widget = step[1] === undefined ? widget.parent : widget.children[Number(step[1])];
    name = name.slice(step[0].length);
  }
  if (!widget) return undefined;
  if (Object.hasOwn(COMMON, name)) return COMMON[name]?.(widget);
  for (const fields of Object.values(SPECIAL)) {
    const found = fields.find(widget, name);
    if (found) return found;
  }
  return undefined;
}
