import { EVERY_NAME } from "../expression/reads.ts";
import type { Scope } from "../expression/scope.ts";
import type { LibraryOptions } from "../library.ts";
import { checkTextLength } from "../limits.ts";
import { type Attributes, NO_ATTRIBUTES } from "../template/attributes.ts";
import { COLUMN, isContainer, TEXT } from "../vocabulary.ts";
import { BuildRecord } from "./build-record.ts";
import { Element } from "./element.ts";
import { ElementStack } from "./element-stack.ts";
import type { GeneratedPart, ScreenHooks } from "./extension.ts";

type AssemblyOptions = Pick<LibraryOptions, "vocabulary" | "uniqueKeys">;

/** Finishes elements: asks the engine what it makes of each, and gives it its words, its parts and its children. */
export class Assembler {
  readonly stack = new ElementStack();
  #firstWritten = 0;
  readonly #writtenChildren = (): readonly Element[] => this.stack.from(this.#firstWritten);
  /** Whether the hooks still answer as they did, so that what reads no changed name can be reused. */
  readonly keepsUnchanged: boolean;
  readonly #options: AssemblyOptions;
  readonly #hooks: Pick<ScreenHooks, "extend">;

  constructor(options: AssemblyOptions, hooks: Pick<ScreenHooks, "extend"> = {}, keepsUnchanged = false) {
    this.#options = options;
    this.#hooks = hooks;
    this.keepsUnchanged = keepsUnchanged;
  }

  /** Finishes an element. Its written children are on the stack from `start`, and it takes their place there. */
  finish(element: Element, record: BuildRecord, start: number, hasWords: boolean): void {
    const stack = this.stack;
    const before = element.attributes;
    element.invalidated = false;
    setAttributes(element, record.written);
    this.#firstWritten = start;
    const extension = this.#hooks.extend?.(element, this.#writtenChildren);
    if (extension?.attributes) setAttributes(element, record.written.overlaid(extension.attributes, before));
    if (extension?.dropsChildren) {
      element.dropped = stack.from(start);
      stack.size = start;
    }
    element.words = extension?.words ?? element.words;

    if (element.spec.kind === "text" && stack.size > start) this.#flatten(element, start, extension?.words);
    else if (!isContainer(element.spec.kind)) element.text = element.words;
    else if (extension?.words === undefined ? hasWords && !extension?.dropsChildren : extension.words !== "")
      this.#wordsOfBox(element, record);
    if (extension?.parts || record.named) this.#parts(extension?.parts ?? [], element, record);
    stack.giveTo(element, start);
    stack.push(element);
  }

  /** Reuses an element, with all it holds, as the last build left it. */
  keep(element: Element, elementCount: number): void {
    if (element.componentTags) setAttributes(element, element.attributes);
    this.stack.count(elementCount - 1);
    this.stack.push(element);
  }

  /** Makes the element for words that stand beside other elements, or alone in a box. */
  run(text: string, scope: Scope, record: BuildRecord): void {
    record.element ??= new Element(record.key, "", TEXT, undefined, scope);
    record.element.text = text;
    record.element.words = text;
    setAttributes(record.element, NO_ATTRIBUTES);
    this.stack.push(record.element);
  }

  /** Builds a part outside any tree, as if it were inside `holder`. */
  detached(part: GeneratedPart, holder: Element): Element {
    const element = this.#part(part, holder, new BuildRecord(part.key));
    element.parent = holder;
    return element;
  }

  /** Children inside a text leave the tree, and their texts are joined with one space. */
  #flatten(element: Element, start: number, replacement: string | undefined): void {
    const texts = this.stack.from(start).flatMap(({ text }) => (text === "" ? [] : [text]));
    const length = texts.reduce((sum, text) => sum + text.length, 0);
    checkTextLength(length);
    element.scope.owner.budget.spend(length);
    element.words = replacement ?? texts.join(" ");
    element.text = element.words;
    this.stack.size = start;
  }

  #wordsOfBox(box: Element, record: BuildRecord): void {
    const key = box.template?.children.length ? `${box.key}/words` : `${box.key}/0`;
    record.words ??= new BuildRecord(this.#options.uniqueKeys === false ? "" : key);
    this.run(box.words, box.scope, record.words);
  }

  #parts(parts: readonly GeneratedPart[], holder: Element, record: BuildRecord): void {
    const before = record.named;
    record.named = parts.length > 0 ? new Map() : undefined;
    for (const part of parts) {
      const here = before?.get(part.key) ?? new BuildRecord(part.key);
      record.named?.set(part.key, here);
      this.#part(part, holder, here);
    }
  }

  #part(part: GeneratedPart, holder: Element, record: BuildRecord): Element {
    const kept = this.keepsUnchanged && record.part === part ? record.element : undefined;
    if (kept && !kept.invalidated && kept.scope.agreesWith(holder.scope, EVERY_NAME)) {
      this.keep(kept, 1);
      return kept;
    }
    record.part = part;
    const spec = part.spec ?? this.#options.vocabulary.tags.get(part.tag) ?? COLUMN;
    if (record.element?.tag !== part.tag || record.element.spec !== spec) {
      record.element = new Element(part.key, part.tag, spec, undefined, holder.scope);
      record.clear();
    }
    const { element } = record;
    element.scope = holder.scope;
    element.sheet = holder.sheet;
    element.translates = holder.translates;
    element.words = part.words ?? "";
    // An equal preset must stay the same object, or the element would be styled again.
    if (JSON.stringify(element.preset) !== JSON.stringify(part.preset)) element.preset = part.preset;
    record.written = NO_ATTRIBUTES.overlaid(part.attributes ?? {}, record.written);
    const start = this.stack.size;
    if (part.parts || record.positions) this.#parts(part.parts ?? [], element, record.at(0, 1));
    this.finish(element, record, start, element.words !== "");
    return element;
  }
}

/** Resets an element to its own attributes, which a component's tag may then add to, and marks it for styling. */
function setAttributes(element: Element, attributes: Attributes): void {
  element.pending = true;
  element.componentTags = undefined;
  element.attributes = attributes;
  element.id = attributes.id;
  element.classes = attributes.classes;
}
