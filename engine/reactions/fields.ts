import { didYouMean } from "../../protocol/nearest.ts";
import { Refusal } from "../../protocol/refusal.ts";
import type { Game } from "../game/game.ts";
import { place } from "../ui/placement.ts";
import type { Widget } from "../ui/widget.ts";
import { ComboBox } from "../widgets/combo-box.ts";
import { EditBox } from "../widgets/edit-box.ts";
import { ListBox } from "../widgets/list-box.ts";
import { ScrollBar } from "../widgets/scroll-bar.ts";
import { ToggleButton } from "../widgets/toggle.ts";
import { ownerOf, partsOf, splitField, withPart } from "./captions.ts";
import { type FieldValue, presenceVariable } from "./reactions.ts";

interface ElementField {
  read(widget: Widget): FieldValue | undefined;
  /** Stores the value, and sends no signal. Gives false if the widget has no such field. */
  write(widget: Widget, value: FieldValue): unknown;
}

const flag = (name: "visible" | "enabled"): ElementField => ({
  read: ({ traits }) => traits[name],
  write: (widget, value) => widget.write({ traits: { [name]: value === true } }),
});

const ELEMENT_FIELDS = new Map<string, ElementField>(
  Object.entries({
    visible: flag("visible"),
    enabled: flag("enabled"),
    caption: {
      read: ({ traits }) => traits.caption,
      write: (widget, value) =>
        widget instanceof ComboBox
          ? widget.showItem(String(value))
          : widget.write({ traits: { caption: String(value) } }),
    },
    text: {
      read: (widget) => (widget instanceof EditBox ? widget.line.text : undefined),
      write: (widget, value) => widget instanceof EditBox && widget.line.store(String(value)),
    },
    value: {
      read(widget) {
        if (widget instanceof ScrollBar) return Number(widget.range.value.toFixed(2));
        return widget instanceof ListBox ? widget.lines.selected + 1 : widget.isChecked;
      },
      write(widget, value) {
        if (widget instanceof ScrollBar) return widget.range.jumpTo(Number(value));
        if (widget instanceof ListBox) return Object.assign(widget.lines, { selected: Number(value) - 1 });
        return widget instanceof ToggleButton && widget.storePressed(value === true);
      },
    },
    rect: {
      read: () => undefined,
      write(widget, value) {
        const [x = 0, y = 0, width = 0, height = 0] = String(value)
          .split(",")
          .map((side) => Number(side) || 0);
        const { left = 0, top = 0 } = widget.parent?.blueprint.padding ?? {};
        place(widget, { x: x - left, y: y - top, width, height });
      },
    },
  } satisfies Record<string, ElementField>),
);

/** Reads and writes what a reactions file calls fields: `Status.caption`, `Confirm.shown`, `screen` and so on. */
export class GameFields {
  readonly #game: Game;
  /** A real game keeps what an element shows while the element is away, so each value is written again when it is back. */
  readonly #written = new Map<string, { value: FieldValue; widget: Widget | undefined }>();

  constructor(game: Game) {
    this.#game = game;
  }

  read(field: string): FieldValue | undefined {
    const game = this.#game;
    const { whole, part } = splitField(field);
    if (part !== undefined) return partsOf(String(this.read(whole) ?? ""))[part - 1];
    if (field === "screen") return game.main.scenes.currentFullscreen?.name ?? "";
    const [name, kind] = ownerAndKind(field);
    if (kind === "open") return game.window(name).isOpen;
    if (kind === "shown") return game.scene(name).isStaying;
    const widget = game.widgets.find(name);
    if (kind === "exists") return widget !== undefined;
    return widget ? elementField(kind).read(widget) : this.#written.get(field)?.value;
  }

  write(field: string, value: FieldValue): void {
    if (field.endsWith(".exists")) this.#setPresence(ownerOf(field), value === true);
    else this.#store(field, value);
  }

  #store(field: string, value: FieldValue): void {
    const { whole, part } = splitField(field);
    const [name, kind] = ownerAndKind(whole);
    const stored = part === undefined ? value : withPart(String(this.read(whole) ?? ""), part, String(value));
    const widget = this.#game.widgets.find(name);
    if (!widget) this.#refuseUnlessAway(name);
    if (widget && elementField(kind).write(widget, stored) === false) throw new Refusal(`${name} has no field ${kind}`);
    if (kind !== "text") this.#written.set(whole, { value: stored, widget });
  }

  /** Writes again whatever was written to the elements that have been made anew since. */
  restore(): void {
    for (const [field, { value, widget }] of this.#written) {
      const now = this.#game.widgets.find(ownerOf(field));
      if (now && now !== widget) this.write(field, value);
    }
  }

  #setPresence(name: string, exists: boolean): void {
    const variable = presenceVariable(name);
    const scene = this.#game.scenes.find(({ model }) => model.has(variable));
    if (!scene)
      throw new Refusal(
        `${name} cannot come and go: put it in <if test="{${variable}}">, and ${variable} in its scene's model`,
      );
    scene.model.set(variable, exists);
  }

  /** An element that is not there may be in a closed window, or among those that come and go. */
  #refuseUnlessAway(name: string): void {
    const { windows, scenes, widgets } = this.#game;
    const isAnyAway = scenes.some(({ model }) =>
      [...model.fields].some(([key, value]) => key.startsWith("has_") && !value),
    );
    if (isAnyAway || windows.some(({ isOpen }) => !isOpen)) return;
    throw new Refusal(`there is no element ${name}${didYouMean(name, widgets.names())}`);
  }
}

function ownerAndKind(field: string): [string, string] {
  return [ownerOf(field), field.slice(field.lastIndexOf(".") + 1)];
}

function elementField(kind: string): ElementField {
  const field = ELEMENT_FIELDS.get(kind);
  if (!field) throw new Refusal(`there is no field ${kind}; expected exists, ${[...ELEMENT_FIELDS.keys()].join(", ")}`);
  return field;
}
