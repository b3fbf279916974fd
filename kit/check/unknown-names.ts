import type { Library, Source, TemplateProblem } from "../../layout/index.ts";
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

/** These attributes are meant for other readers, or are reported elsewhere as a value that lacks its quotes. */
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

/** `click` is another name for `press`, in a handler and in `emit` alike. */
const canonical = (event: string): string => (event === "click" ? "press" : event);

/**
 * Makes the function that reports a handler on a component's tag that no `emit` runs. A component may be yet to get its
 * `emit`, so only a slip of the name counts, and a click, which looks as if it needed none.
 */
export function unheardHandlersFinder(
  components: readonly { readonly name: string; readonly xml: Source }[],
  library: Library,
  complain: Complain,
) {
  // Components of one name in different folders are taken together, since either may be the one that is meant.
  const emitted = new Map<string, string[]>();
  for (const { name, xml } of components) {
    const events = Array.from(xml.text.matchAll(/\bemit\s+(\w+)/g), ([, event = ""]) => canonical(event));
    emitted.set(name, [...(emitted.get(name) ?? ["mount", "unmount"]), ...events]);
  }
  return ({ tag, attributes }: XmlElement): void => {
    const events = library.specOf(tag) ? undefined : emitted.get(tag);
    if (!events) return;
    for (const { name, at } of attributes.filter(isHandler)) {
      const event = name.replace(/^on-?/, "");
      if (events.includes(canonical(event))) continue;
      const advice = didYouMean(
        name,
        events.map((each) => `on-${each}`),
      );
      if (advice || canonical(event) === "press")
        complain(`${name}: <${tag}> has no emit ${event}, so this never runs${advice}`, at);
    }
  };
}

/** The engine's own words for an unknown tag or property do not say what may have been meant. */
export function withNearestName(problem: TemplateProblem, tags: readonly string[], library: Library): TemplateProblem {
  const { message, unknownProperty } = problem;
  const [, tag] = /^<(.*)>: there is no such element, and/.exec(message) ?? [];
  if (tag === "") return { ...problem, message: `${message}; the template is empty` };
  if (tag) return { ...problem, message: message + didYouMean(tag, tags) };
  if (!unknownProperty || !message.endsWith("no such property")) return problem;
  return { ...problem, message: message + didYouMean(unknownProperty, [...library.properties.keys()]) };
}
