import { type Action, compileAction, eventName } from "../expression/action.ts";
import { type CompiledValue, compileText, compileValue } from "../expression/holes.ts";
import { ALWAYS, type NameBits, readsOf } from "../expression/reads.ts";
import type { PieceCounter } from "../limits.ts";
import type { Compilation, Complain, Report } from "../problem.ts";
import type { Place, Source } from "../source.ts";
import { type DeclarationBlock, readDeclarations } from "../style/declarations.ts";
import { Attributes, NO_ATTRIBUTES } from "./attributes.ts";
import type { XmlAttribute } from "./markup.ts";
import { readXml, type XmlElement, type XmlText } from "./xml.ts";

export const STRUCTURAL_TAGS = [
  "if",
  "else",
  "each",
  "let",
  "provide",
  "fragment",
  "template",
  "slot",
  "state",
  "style",
] as const;
export type StructuralTag = (typeof STRUCTURAL_TAGS)[number];

/** What a tag is. A `run` is words that stand beside elements, and an unknown tag counts as an `element`. */
export type Role = StructuralTag | "run" | "element" | "component";

export interface AttributeTemplate extends CompiledValue {
  readonly name: string;
  readonly written: string;
  readonly at: Place;
}

/** Each event's actions, in attribute order. */
export type Handlers = ReadonlyMap<string, readonly Action[]>;

/** One tag of a template, or one run of words, compiled. */
export interface Template {
  readonly role: Role;
  readonly tag: string;
  /** Where the tag starts. A run of words has its parent's place. */
  readonly at: Place;
  /** The tag's attributes, except `style` and the handlers. */
  readonly attributes: readonly AttributeTemplate[];
  /** The evaluated attributes, if none has a hole. All the tag's elements then share them. */
  readonly fixedAttributes: Attributes | undefined;
  readonly style: DeclarationBlock | undefined;
  readonly handlers: Handlers | undefined;
  readonly words: CompiledValue | undefined;
  readonly children: readonly Template[];
  /** What building the tag once costs, without its children. */
  readonly steps: number;
  /** The names that the tag and all it holds read, in holes and in actions. */
  readonly reads: NameBits;
}

export interface TemplateContext {
  /** Gives undefined for a tag that is neither an element nor a class. */
  roleOf(tag: string): "element" | "component" | undefined;
  readonly report: Report;
  readonly pieces: PieceCounter;
  readonly warn: Complain | undefined;
}

const STRUCTURAL = new Set<string>(STRUCTURAL_TAGS);
const IGNORED = new Set<Role>(["state", "style"]);
const KEEPS_WORDS = new Set<Role>(["element", "fragment", "template"]);
const STEPS_PER_TAG = 40;
const STEPS_PER_ATTRIBUTE = 16;
const UNKNOWN = "there is no such element, and no component of that name here or exported by an import";

/** Syntax errors are reported children first, and after them the unknown tags in document order. */
export function compileTemplate(source: Source, { roleOf, report, warn, pieces }: TemplateContext): Template {
  const unknown: XmlElement[] = [];
  const root = readXml(
    source,
    { complain: (message, at) => report({ message, at, reading: { tag: at } }), pieces },
    warn,
  );
  const template = compileElement(
    root ?? { tag: "", at: source.at(0), attributes: [], words: undefined, children: [] },
  );
  for (const { tag, at } of unknown) report({ message: `<${tag}>: ${UNKNOWN}`, at, reading: { tag: at } });
  return template;

  function compileElement(xml: XmlElement): Template {
    const { tag, at } = xml;
    const known = STRUCTURAL.has(tag) ? (tag as StructuralTag) : roleOf(tag);
    if (!known) unknown.push(xml);
    const role = known ?? "element";
    if (IGNORED.has(role)) {
      warn?.(`<${tag}> is ignored in a component's template`, at);
      return { ...leaf(role, at), tag };
    }
    if (xml.words && !KEEPS_WORDS.has(role)) warn?.(`words alone inside <${tag}> are dropped; put them in a <p>`, at);

    const complain: Complain = (message, where) =>
      report({ message: `<${tag}> ${message}`, at: where, reading: { tag: at } });
    const compilation = { complain, pieces };
    const children = xml.children.map((child) =>
      "tag" in child ? compileElement(child) : leaf("run", at, child, compilation),
    );
    const { attributes, style, handlers } = compileAttributes(xml.attributes, compilation);
    const { words, steps, reads } = leaf(role, at, xml.words, compilation);
    const fixedAttributes = fixedAttributesOf(attributes);
    const stepsEach = fixedAttributes && role === "element" ? 1 : STEPS_PER_ATTRIBUTE;
    const attributeSteps = attributes.reduce(
      (sum, { written, constant }) => sum + stepsEach + (constant === undefined ? written.length : 0),
      0,
    );
    // A build makes none of the calls in an action or a style, so those do not make the tag depend on everything.
    const laterReads = readsOf([...(style?.computed ?? []), ...[...(handlers?.values() ?? [])].flat()]) & ~ALWAYS;
    const alwaysBuilt = role === "component" || role === "slot" || tracksMounting(handlers);
    return {
      role,
      tag,
      at,
      attributes,
      fixedAttributes,
      style,
      handlers,
      words,
      children,
      steps: steps + attributeSteps,
      reads: reads | readsOf(attributes) | readsOf(children) | laterReads | (alwaysBuilt ? ALWAYS : 0),
    };
  }
}

function fixedAttributesOf(attributes: readonly AttributeTemplate[]): Attributes | undefined {
  if (attributes.length === 0) return NO_ATTRIBUTES;
  const values = attributes.map(({ constant }) => constant);
  return values.every((value) => value !== undefined) ? new Attributes(attributes, values) : undefined;
}

function leaf(role: Role, at: Place, text?: XmlText, compilation?: Compilation): Template {
  const words = text && compilation && compileText(text.text, text.at, compilation);
  const steps = STEPS_PER_TAG + (words?.constant === undefined ? (text?.text.length ?? 0) : 0);
  return {
    role,
    tag: "",
    at,
    attributes: [],
    fixedAttributes: NO_ATTRIBUTES,
    style: undefined,
    handlers: undefined,
    words,
    children: [],
    steps,
    reads: words?.reads ?? 0,
  };
}

function compileAttributes(
  written: readonly XmlAttribute[],
  compilation: Compilation,
): Pick<Template, "attributes" | "style" | "handlers"> {
  const attributes: AttributeTemplate[] = [];
  let style: DeclarationBlock | undefined;
  let handlers: Map<string, Action[]> | undefined;
  for (const { name, value, at } of written) {
    if (name === "style") style = readDeclarations(value, at, compilation);
    else if (name.startsWith("on-") || name === "onclick") {
      const event = eventName(name.replace(/^on-?/, ""));
      handlers ??= new Map();
      const actions = handlers.get(event) ?? [];
      actions.push(compileAction(value, at, compilation));
      handlers.set(event, actions);
    } else {
      const { evaluate, constant, reads } = compileValue(value, at, compilation);
      attributes.push({ name, written: value, at, evaluate, constant, reads });
    }
  }
  return { attributes, style, handlers };
}

/** Finds the first attribute of that name. */
export function attributeOf(template: Template, name: string): AttributeTemplate | undefined {
  for (const attribute of template.attributes) if (attribute.name === name) return attribute;
  return undefined;
}

export const REQUIRED_ATTRIBUTES = { if: "test", each: "in" };

export function missingAttributeMessage(tag: keyof typeof REQUIRED_ATTRIBUTES): string {
  return `<${tag}> needs ${tag === "if" ? "a" : "an"} ${REQUIRED_ATTRIBUTES[tag]}="{...}"`;
}

export function tracksMounting(handlers: Handlers | undefined): boolean {
  return handlers !== undefined && (handlers.has("mount") || handlers.has("unmount"));
}
