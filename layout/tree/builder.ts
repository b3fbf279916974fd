import type { ComponentClass } from "../component-class.ts";
import { Scope } from "../expression/scope.ts";
import { checkTextLength, LimitExceeded, MAX_NESTING, nestingMessage } from "../limits.ts";
import { Attributes, NO_ATTRIBUTES } from "../template/attributes.ts";
import { type Template, tracksMounting } from "../template/template.ts";
import { plainText } from "../value/as-text.ts";
import { spaceSeparated } from "../value/strings.ts";
import { type Fields, isNumber, isSameValue, type Value } from "../value/value.ts";
import { COLUMN } from "../vocabulary.ts";
import { Assembler } from "./assembler.ts";
import type { BuildRecord } from "./build-record.ts";
import { Element } from "./element.ts";
import { Instance, type InstanceScope, type Runtime, type ScopedTag } from "./instance.ts";
import { evaluateAll, type Producer, TemplateWalker } from "./structure.ts";

const STEPS_PER_INSTANCE = 100;
const STEPS_PER_CLASS = 8;
const NOT_PROPS = new Set(["id", "class"]);

/** One build of a screen: it walks the templates and brings the elements kept at their records up to date. */
export class Builder implements Producer {
  /** The tags with an `on-mount` or an `on-unmount`, by key, in document order. */
  readonly mounted = new Map<string, ScopedTag>();
  readonly uniqueKeys: boolean;
  readonly #assembler: Assembler;
  readonly #walker = new TemplateWalker(this);
  #componentDepth = 0;
  #translates = true;
  readonly #runtime: Runtime;

  constructor(runtime: Runtime) {
    const { options } = runtime.library;
    this.#runtime = runtime;
    this.uniqueKeys = options.uniqueKeys ?? true;
    this.#assembler = new Assembler(options, runtime.hooks, !runtime.invalidated);
  }

  get produced(): number {
    return this.#assembler.stack.size;
  }

  /** Builds the `screen` element, which holds what the shown class's template produces. */
  screen(shown: ComponentClass, props: Fields, record: BuildRecord): Element {
    const { template, sheet } = this.#runtime.library.read(shown);
    const instance = this.#instanceAt(record, shown);
    instance.enter(sheet, props, undefined);
    record.element ??= screenElement(shown, this.#runtime);
    record.element.sheet = sheet;
    this.#walker.enter([template], new Scope(instance), record);
    this.#walker.run();
    this.#assembler.stack.giveTo(record.element, 0);
    return record.element;
  }

  visit(template: Template): void {
    this.#runtime.library.lastVisited = template.at;
    this.#runtime.budget.spend(template.steps);
  }

  produce(template: Template, scope: InstanceScope, record: BuildRecord): void {
    const { handlers, role, tag } = template;
    if (tracksMounting(handlers)) this.mounted.set(record.key, { template, scope });
    if (role === "run") this.words(template, scope, record);
    else if (role === "component" && !this.#runtime.library.isNative(tag)) this.#component(template, scope, record);
    else if (!this.#keptUnchanged(template, scope, record)) this.#element(template, scope, record);
  }

  /** Reuses an element if nothing that it or its descendants read has changed, and gives whether it did. */
  #keptUnchanged({ reads }: Template, scope: InstanceScope, record: BuildRecord): boolean {
    const { element } = record;
    const { library } = this.#runtime;
    if (!element || element.invalidated || !this.#assembler.keepsUnchanged) return false;
    if (reads & scope.owner.changed || record.translates !== this.#translates) return false;
    if (!scope.agreesWith(element.scope, reads | library.sheetReads)) return false;
    this.#assembler.keep(element, record.elementCount);
    library.lastVisited = record.lastVisited;
    return true;
  }

  words(template: Template, scope: InstanceScope, record: BuildRecord): void {
    this.#assembler.run(this.#wordsOf(template, scope), scope, record);
  }

  #element(template: Template, scope: InstanceScope, record: BuildRecord): void {
    const { library } = this.#runtime;
    record.element ??= new Element(record.key, template.tag, library.specOf(template.tag) ?? UNKNOWN, template, scope);
    const { element } = record;
    if (element.spec === UNKNOWN) scope.owner.complain(`<${template.tag}>: there is no such element`, template.at);
    record.written = template.fixedAttributes ?? evaluateAttributes(template, scope, record.written);
    const outerTranslates = this.#translates;
    this.#translates = record.written.translate ?? outerTranslates;
    element.translates = this.#translates;
    element.scope = scope;
    element.sheet = scope.owner.sheet;
    element.words = this.#wordsOf(template, scope);
    const { size: start, total } = this.#assembler.stack;
    if (template.children.length === 0) this.#finish(element, record, start, total, outerTranslates);
    else {
      // A closure here would cost every leaf a context for the variables that it captures.
      const finish = this.#finish.bind(this, element, record, start, total, outerTranslates);
      this.#walker.enter(template.children, scope, record, finish);
    }
  }

  /** `start` and `total` are the stack's size and total from before the element's children were built. */
  #finish(element: Element, record: BuildRecord, start: number, total: number, outerTranslates: boolean): void {
    this.#assembler.finish(element, record, start, element.template?.words !== undefined);
    this.#translates = outerTranslates;
    record.translates = outerTranslates;
    record.elementCount = this.#assembler.stack.total - total;
    record.lastVisited = this.#runtime.library.lastVisited;
  }

  #wordsOf({ words }: Template, scope: InstanceScope): string {
    if (!words) return "";
    const text = plainText(words.evaluate(scope));
    const { hooks, budget } = this.#runtime;
    checkTextLength(text.length);
    budget.spend(text.length);
    return this.#translates && hooks.translate ? hooks.translate(text) : text;
  }

  #component(tag: Template, scope: InstanceScope, record: BuildRecord): void {
    if (++this.#componentDepth > MAX_NESTING) throw new LimitExceeded(nestingMessage(`<${tag.tag}>: components are`));
    const { library } = this.#runtime;
    const used = library.classNamed(tag.tag);
    scope.owner.budget.spend(STEPS_PER_INSTANCE + record.key.length);
    const props = evaluateAll(tag, scope, NOT_PROPS);
    const { template, sheet } = library.read(used);
    const instance = this.#instanceAt(record, used);
    instance.enter(sheet, props, { template: tag, scope });
    const start = this.produced;
    this.#walker.enter([template], scope.inside(instance), record, () => {
      const first = this.#assembler.stack.at(start);
      if (first) adoptRoot(first, tag, scope);
      else this.#assembler.stack.count();
      this.#componentDepth--;
    });
  }

  /** An instance lasts while each build includes its key. */
  #instanceAt(record: BuildRecord, componentClass: ComponentClass): Instance {
    const { instances } = this.#runtime;
    if (!record.instance?.alive) {
      const id = `${componentClass.name}\n${record.key}`;
      record.instance = instances.get(id) ?? new Instance(componentClass, this.#runtime);
      instances.set(id, record.instance);
    }
    return record.instance;
  }
}

/** Holes in the screen's rules see no names, so it has an instance of its own that is never built. */
export function screenElement(shown: ComponentClass, runtime: Runtime): Element {
  return new Element(shown.name, "screen", COLUMN, undefined, new Scope(new Instance(shown, runtime)));
}

/** An unknown tag is still built, as a column. */
const UNKNOWN = { ...COLUMN };

/** A component's tag gives the first element it produces its id, its classes, its `style` and its user's sheet. */
function adoptRoot(root: Element, tag: Template, scope: InstanceScope): void {
  for (const { name, evaluate } of tag.attributes) {
    if (!NOT_PROPS.has(name)) continue;
    const text = plainText(evaluate(scope));
    if (name === "id") root.id = text;
    else root.classes = root.classes.concat(spaceSeparated(text));
    scope.owner.budget.spend(text.length + root.classes.length * STEPS_PER_CLASS);
  }
  root.pending = true;
  root.componentTags = [...(root.componentTags ?? []), { sheet: scope.owner.sheet, style: tag.style, scope }];
}

/** Gives `before` back when no value has changed. */
function evaluateAttributes({ attributes }: Template, scope: InstanceScope, before: Attributes): Attributes {
  let values: Value[] | undefined = before === NO_ATTRIBUTES ? [] : undefined;
  for (let index = 0; index < attributes.length; index++) {
    const { constant, evaluate } = attributes[index] as Template["attributes"][number];
    const value = constant === undefined ? evaluate(scope) : constant;
    if (!values && !isSameValue(value, before.values[index])) values = before.values.slice(0, index);
    values?.push(value);
  }
  if (!values) return before;
  const evaluated = new Attributes(attributes, values);
  const length = values.reduce((sum: number, value) => sum + (isNumber(value) ? 0 : plainText(value).length), 0);
  scope.owner.budget.spend(length + evaluated.classes.length * STEPS_PER_CLASS);
  return evaluated;
}
