import { isCustomProperty, toStyleValue, type WrittenName } from "../style/declarations.ts";
import { isEnabling } from "../style/properties/behaviour.ts";
import type { PropertyTable } from "../style/properties/table.ts";
import type { Assignment } from "../style/style-writer.ts";
import { plainText } from "../value/as-text.ts";
import { spaceSeparated } from "../value/strings.ts";
import { isFlagOn, isSameValue, type Value } from "../value/value.ts";

/** Attributes that an engine gives an element. An undefined value is no attribute. */
export type AttributeValues = Readonly<Record<string, Value | undefined>>;

const NO_ASSIGNMENTS: readonly Assignment[] = [];
const NO_CLASSES: readonly string[] = [];
const NOT_FOR_SELECTORS = new Set(["id", "class", "hidden", "disabled", "tabindex", "src"]);

/** An element's evaluated attributes. An element keeps the same object for as long as their values stay the same. */
export class Attributes {
  readonly id: string;
  readonly classes: readonly string[];
  readonly hidden: boolean;
  readonly enabled: boolean;
  /** What `translate="yes"` or `"no"` says. */
  readonly translate: boolean | undefined;
  /** Whether there are no attributes besides `id` and `class`. */
  readonly onlyNames: boolean = true;
  #assignments: readonly Assignment[] = NO_ASSIGNMENTS;
  /** The table that the assignments were found with. Libraries with different tables may share a template. */
  #properties: PropertyTable | undefined;

  constructor(
    readonly names: readonly WrittenName[],
    readonly values: readonly Value[],
  ) {
    let id: Value | undefined;
    let hidden: Value | undefined;
    let disabled: Value | undefined;
    let enabled: Value | undefined;
    let classes = "";
    for (let index = 0; index < names.length; index++) {
      const { name } = names[index] as WrittenName;
      const value = values[index];
      if (name === "class") classes += ` ${plainText(value)}`;
      else if (name === "id") id = value;
      else this.onlyNames = false;
      if (name === "hidden") hidden = value;
      else if (name === "disabled") disabled = value;
      else if (name === "enabled") enabled = value;
    }
    const translate = this.get("translate");
    this.id = plainText(id);
    this.classes = classes === "" ? NO_CLASSES : spaceSeparated(classes);
    this.hidden = isFlagOn(hidden);
    this.enabled = enabled === undefined ? !isFlagOn(disabled) : isEnabling(toStyleValue(enabled));
    this.translate = translate === "yes" || translate === "no" ? translate === "yes" : undefined;
  }

  /** Gives an attribute's value, or the first if the attribute is repeated. */
  get(name: string): Value | undefined {
    for (let index = 0; index < this.names.length; index++)
      if (this.names[index]?.name === name) return this.values[index];
    return undefined;
  }

  last(name: string): Value | undefined {
    for (let index = this.names.length - 1; index >= 0; index--)
      if (this.names[index]?.name === name) return this.values[index];
    return undefined;
  }

  /** Gives an attribute as text, which is empty if the attribute is absent. */
  text(name: string): string {
    return plainText(this.get(name));
  }

  flag(name: string): boolean {
    return isFlagOn(this.last(name));
  }

  /** Gives the value that the selector `[name]` sees. */
  selectable(name: string): Value | undefined {
    return NOT_FOR_SELECTORS.has(name) ? undefined : this.get(name);
  }

  /** Whether the two differ at most in `id` and `class`. A mistake names its place, so the places must agree too. */
  isLike(other: Attributes): boolean {
    if (this === other || (this.onlyNames && other.onlyNames)) return true;
    if (this.names.length !== other.names.length) return false;
    for (let index = 0; index < this.names.length; index++) {
      const { name, at } = this.names[index] as WrittenName;
      const others = other.names[index] as WrittenName;
      if (name !== others.name) return false;
      if (name === "id" || name === "class") continue;
      if (at !== others.at || !isSameValue(this.values[index], other.values[index])) return false;
    }
    return true;
  }

  /** Gives the attributes that are named like a style property, and so set it. */
  styling(properties: PropertyTable): readonly Assignment[] {
    if (this.onlyNames) return NO_ASSIGNMENTS;
    if (properties === this.#properties) return this.#assignments;
    this.#properties = properties;
    const assignments: Assignment[] = [];
    for (let index = 0; index < this.names.length; index++) {
      const written = this.names[index] as WrittenName;
      if (properties.has(written.name) || isCustomProperty(written.name))
        assignments.push([written, toStyleValue(this.values[index] ?? null)]);
    }
    this.#assignments = assignments;
    return this.#assignments;
  }

  /** Gives these attributes with `overlay` replacing any of the same name. It gives `previous` if that is equal. */
  overlaid(overlay: AttributeValues, previous: Attributes): Attributes {
    const names: WrittenName[] = [];
    const values: Value[] = [];
    for (let index = 0; index < this.names.length; index++) {
      const written = this.names[index] as WrittenName;
      if (Object.hasOwn(overlay, written.name) && overlay[written.name] !== undefined) continue;
      names.push(written);
      values.push(this.values[index] as Value);
    }
    for (const name in overlay) {
      const value = overlay[name];
      if (value === undefined) continue;
      names.push({ name, at: undefined });
      values.push(value);
    }
    const same =
      names.length === previous.names.length &&
      names.every(
        ({ name }, index) => name === previous.names[index]?.name && isSameValue(values[index], previous.values[index]),
      );
    return same ? previous : new Attributes(names, values);
  }
}

export const NO_ATTRIBUTES = new Attributes([], []);
