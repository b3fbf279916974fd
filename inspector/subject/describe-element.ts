import { type Declaration, type Element, locate, type Place, plainText, type StyleRule } from "../../layout/index.ts";
import type { ElementDetails, Rule, SourceLine } from "../api.ts";

/** The tree already shows these two. */
const NAMING_ATTRIBUTES = ["id", "class"];

function sourceOf(place: Place): SourceLine {
  const { file, line } = locate(place);
  return { file, line };
}

function asWritten(declarations: readonly Declaration[]): Rule["declarations"] {
  return declarations.map(({ name, written }) => ({ name, value: written }));
}

export function describeRule({ at, selector, block }: StyleRule): Rule {
  return { ...sourceOf(at), selector: selector.text, declarations: asWritten(block.declarations) };
}

/** What an element's template and style say of it, whichever engine shows it. */
export function describeElement(
  element: Element | undefined,
  sheetRules: readonly Rule[],
): Pick<ElementDetails, "edges" | "source" | "rules"> {
  if (!element) return { edges: null, source: null, rules: [] };
  const { margin, border, padding } = element.style;
  return {
    edges: { margin, border, padding },
    source: element.template ? sourceOf(element.template.at) : null,
    rules: [...sheetRules, ...ownRules(element)],
  };
}

/** An attribute that is named like a property sets it, and wins over `style`. */
function ownRules({ template, attributes }: Element): Rule[] {
  if (!template) return [];
  const source = sourceOf(template.at);
  const evaluated = attributes.names.map(({ name }, index) => ({ name, value: plainText(attributes.values[index]) }));
  return [
    { ...source, selector: 'style="…"', declarations: asWritten(template.style?.declarations ?? []) },
    {
      ...source,
      selector: "attributes",
      declarations: evaluated.filter(({ name }) => !NAMING_ATTRIBUTES.includes(name)),
    },
  ].filter(({ declarations }) => declarations.length > 0);
}
