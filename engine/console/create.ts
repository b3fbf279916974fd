import { type AttributeValues, MAX_NESTING, nestingMessage, toFloat } from "../../layout/index.ts";
import { Refusal } from "../../protocol/refusal.ts";
import { sameName } from "../../protocol/text.ts";
import type { Game } from "../game/game.ts";
import { place } from "../ui/placement.ts";
import type { Widget } from "../ui/widget.ts";
import { toValue } from "../view/values.ts";
import { readLike, type SlotValue } from "./slot.ts";

const KINDS: readonly { name: string; tag: string; attributes?: AttributeValues }[] = [
  { name: "UIButton", tag: "button" },
  { name: "UIToggleButton", tag: "toggle" },
  { name: "UIImage", tag: "img" },
  { name: "UIEditBox", tag: "input", attributes: { caption: "" } },
  { name: "UILabel", tag: "label", attributes: { "pointer-events": "none" } },
  { name: "UIControl", tag: "div" },
  { name: "UIListBox", tag: "list" },
  { name: "UIComboBox", tag: "select" },
];

/** Each default by its name after `Default`: the attribute it sets, and what it is at first. */
const DEFAULTS = new Map<string, readonly [attribute: string, initial: SlotValue]>([
  ["width", ["width", 100]],
  ["height", ["height", 20]],
  ["caption", ["caption", ""]],
  ["align", ["text-align", "center"]],
  ["hintdelay", ["hint-delay", 1000]],
  ["hintduration", ["hint-duration", 3000]],
]);

/** What `Create` gives a new element. */
export class CreationDefaults {
  readonly #values = new Map(DEFAULTS.values());

  get attributes(): AttributeValues {
    return Object.fromEntries(Array.from(this.#values, ([attribute, value]) => [attribute, toValue(value)]));
  }

  set(name: string, text: string, evaluate: (expression: string) => number): void {
    const [attribute, initial] = DEFAULTS.get(name.toLowerCase()) ?? [];
    if (attribute === undefined || initial === undefined) {
      throw new Refusal(`there is no default for ${name} (expected ${[...DEFAULTS.keys()].join(", ")})`);
    }
    this.#values.set(
      attribute,
      readLike(initial, name.toLowerCase() === "align" ? text.toLowerCase() : text, evaluate),
    );
  }
}

const depthOf = ({ parent }: Widget): number => (parent ? depthOf(parent) + 1 : 0);

/** Adds an element at the top left of the chosen parent's client area. */
export function createElement(
  game: Game,
  parent: Widget | undefined,
  kindName: string,
  attributes: AttributeValues,
): Widget {
  const kind = KINDS.find(({ name }) => sameName(name, kindName));
  if (!kind) throw new Refusal(`unknown kind: ${kindName} (expected ${KINDS.map(({ name }) => name).join(", ")})`);
  if (!parent) throw new Refusal("there is no parent: choose one with `UseParent Name`");
  if (depthOf(parent) >= MAX_NESTING) throw new Refusal(nestingMessage("elements are"));
  const { view } = game.scene(parent.scene.name);
  const created = view?.createChild(parent, kind.tag, { position: "absolute", ...attributes, ...kind.attributes });
  if (!created) throw new Refusal(`${parent.name} cannot hold other elements`);
  place(created, { x: 0, y: 0, width: toFloat(attributes.width), height: toFloat(attributes.height) });
  return created;
}
