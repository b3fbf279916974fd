import { type Declaration, type Element, locate, type Place, plainText, type StyleRule } from "../../layout/index.ts";
import { getOrAdd } from "../../protocol/maps.ts";
import type { Field } from "../../protocol/robot/read-answers.ts";
import type { ElementDetails, MatchedRule, NamedValue, SourceLine } from "./format.ts";

/** The tree already shows these two. */
const NAMING_ATTRIBUTES = ["id", "class"];

/** An engine passes these to the layout as attributes, but they are a widget's state, which Fields shows. */
const WIDGET_STATE = ["caption", "checked", "stated-checked"];

export type ElementStyling = Pick<ElementDetails, "edges" | "source" | "rules">;

const NO_STYLING: ElementStyling = { edges: null, source: null, rules: [] };

/** Says what an element's template and style say of it, whichever engine shows it. */
export class StylingReader {
  readonly #laidOverBy: string;
  /** Most changes to an element leave its style as it was, and matching rules is the slow part of describing it. */
  readonly #byElement = new WeakMap<Element, Pick<Element, "style" | "attributes"> & { styling: ElementStyling }>();
  readonly #byRule = new WeakMap<StyleRule, MatchedRule>();

  constructor(laidOverBy: "game" | "host") {
    this.#laidOverBy = laidOverBy;
  }

  of(element: Element | undefined, sheetRules: () => readonly StyleRule[]): ElementStyling {
    if (!element) return NO_STYLING;
    const { style, attributes, template } = element;
    const known = this.#byElement.get(element);
    if (known?.style === style && known.attributes === attributes) return known.styling;
    const styling = {
      edges: { margin: style.margin, border: style.border, padding: style.padding },
      source: template ? sourceOf(template.at) : null,
      rules: [...sheetRules().map((rule) => this.#describe(rule)), ...ownRules(element, this.#laidOverBy)],
    };
    this.#byElement.set(element, { style, attributes, styling });
    return styling;
  }

  #describe(rule: StyleRule): MatchedRule {
    const { at, selector, block } = rule;
    return getOrAdd(this.#byRule, rule, () => ({
      ...sourceOf(at),
      selector: selector.text,
      declarations: asWritten(block.declarations),
    }));
  }
}

/** An attribute's value as text, masked if it is a password. */
export function shownValue({ attributes }: Element, name: string, value: string): string {
  return name === "value" && attributes.text("type") === "password" ? "*".repeat([...value].length) : value;
}

/** Lists the fields of a Robot answer. The `class` inside `layout` becomes `layout.class`. */
export function flattenFields(fields: readonly Field[], prefix = ""): NamedValue[] {
  return fields.flatMap(({ key, value, children }) =>
    children.length > 0 ? flattenFields(children, `${prefix}${key}.`) : { name: prefix + key, value },
  );
}

function sourceOf(place: Place): SourceLine {
  const { file, line } = locate(place);
  return { file, line };
}

function asWritten(declarations: readonly Declaration[]): NamedValue[] {
  return declarations.map(({ name, written }) => ({ name, value: written }));
}

/** An attribute that is named like a property sets it, and wins over `style`. What was laid over it wins over both. */
function ownRules(element: Element, laidOverBy: string): MatchedRule[] {
  const { template, attributes } = element;
  const shown = (name: string, value: string) => ({ name, value: shownValue(element, name, value) });
  const inForce = attributes.names.map(({ name }, index) => shown(name, plainText(attributes.values[index])));
  const evaluated = inForce.filter((_, index) => attributes.names[index]?.at !== undefined);
  const laidOver = inForce.filter((each) => !evaluated.includes(each) && !WIDGET_STATE.includes(each.name));
  const replaced = (template?.attributes ?? [])
    .filter(({ name }) => !evaluated.some((each) => each.name === name))
    .map(({ name, written }) => shown(name, written));
  const source = template ? sourceOf(template.at) : { file: "", line: 0 };
  const unnamed = ({ name }: NamedValue) => !NAMING_ATTRIBUTES.includes(name);
  return [
    { ...source, selector: 'style="…"', declarations: asWritten(template?.style?.declarations ?? []) },
    { ...source, selector: "attributes", declarations: [...replaced, ...evaluated].filter(unnamed) },
    { file: "", line: 0, selector: `set by the ${laidOverBy}`, declarations: laidOver.filter(unnamed) },
  ].filter(({ declarations }) => declarations.length > 0);
}
