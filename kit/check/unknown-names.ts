import type { Library } from "../../layout/index.ts";
import type { Complain } from "../../layout/problem.ts";
import type { XmlAttribute } from "../../layout/template/markup.ts";
import type { XmlElement } from "../../layout/template/xml.ts";
import { didYouMean } from "../../protocol/nearest.ts";
import type { Language } from "./languages.ts";

/** The attributes of the structural tags that take a fixed set. `<let>` and `<provide>` take any. */
const STRUCTURAL_ATTRIBUTES = new Map([
  ["if", ["test"]],
  ["else", []],
  ["each", ["in", "as", "index", "key"]],
  ["fragment", []],
  ["template", ["slot"]],
  ["slot", ["name"]],
]);

/** These are meant for other readers, or are reported elsewhere as a value that lacks its quotes. */
const ALWAYS_ALLOWED = /^(--|data-|aria-|xmlns|-?[\d.])/;

export const isHandler = ({ name }: XmlAttribute): boolean => name.startsWith("on-") || name === "onclick";

/** The value of an attribute that has no hole in it. */
export function literalOf({ attributes }: XmlElement, name: string): XmlAttribute | undefined {
  const attribute = attributes.findLast((each) => each.name === name);
  return attribute?.value.includes("{") ? undefined : attribute;
}

/**
 * Makes the function that reports a tag's attributes, handlers and input type that nothing reads.
 * `selected` has the attributes that some selector tests, which gives them a meaning.
 */
export function unknownNamesFinder(
  language: Language,
  library: Library,
  selected: ReadonlySet<string>,
  complain: Complain,
) {
  const handlers = [...language.events].map((event) => `on-${event}`);
  const suggestions = [...language.attributes, ...handlers, ...library.properties.keys()];
  const known = new Set([...suggestions, "onclick", ...selected]);

  return (element: XmlElement): void => {
    const { tag, attributes } = element;
    const structural = STRUCTURAL_ATTRIBUTES.get(tag);
    // A component's attributes are its props, and a native's are for the game.
    if (!structural && (library.specOf(tag)?.kind ?? "native") === "native") return;
    for (const attribute of attributes) {
      const { name, at } = attribute;
      if (ALWAYS_ALLOWED.test(name) || (structural ? structural.includes(name) : known.has(name))) continue;
      const [kind, candidates] = isHandler(attribute) ? ["handler", handlers] : ["attribute", suggestions];
      complain(`${name}: <${tag}> has no such ${kind}${didYouMean(name, structural ?? candidates)}`, at);
    }
    const type = tag === "input" ? literalOf(element, "type") : undefined;
    if (type?.value && !language.inputTypes.has(type.value)) {
      const types = [...language.inputTypes];
      const advice = didYouMean(type.value, types) || `; expected one of ${types.join(", ")}`;
      complain(`type="${type.value}": there is no such input type${advice}`, type.at);
    }
  };
}
