import { LimitExceeded, MAX_TREE_DEPTH } from "../limits.ts";
import { attributeOf, missingAttributeMessage, type Template } from "../template/template.ts";
import { plainText } from "../value/as-text.ts";
import { type Fields, isTruthy, itemsOf, NO_FIELDS } from "../value/value.ts";
import { type BuildRecord, KeyedRecords } from "./build-record.ts";
import type { Instance, InstanceScope } from "./instance.ts";

/** What makes elements for a `TemplateWalker`. */
export interface Producer {
  /** How many elements are waiting for a parent. */
  readonly produced: number;
  readonly uniqueKeys: boolean;
  /** Is told of every tag that the walk comes to. */
  visit(template: Template): void;
  /** Builds a run of words, an element or a component. */
  produce(template: Template, scope: InstanceScope, record: BuildRecord): void;
  words(template: Template, scope: InstanceScope, record: BuildRecord): void;
}

/** A tag's children, part of the way through being built. */
interface Siblings {
  readonly templates: readonly Template[];
  readonly record: BuildRecord;
  /** Where the first tag's record is in `record`. It is undefined if `record` is itself that of the only tag. */
  readonly firstPosition: number | undefined;
  readonly afterwards: (() => void) | undefined;
  next: number;
  /** A `<let>` adds to this scope for the siblings that follow it. */
  scope: InstanceScope;
  elseWanted: boolean;
}

const STEPS_PER_ITERATION = 40;

/**
 * Walks templates in document order and carries out the structural tags, which make no element of their own.
 * It keeps its own stack, so that deep tags leave the call stack to deep expressions.
 */
export class TemplateWalker {
  readonly #open: Siblings[] = [];
  readonly #producer: Producer;

  constructor(producer: Producer) {
    this.#producer = producer;
  }

  /** Makes these tags the next to be walked. `afterwards` runs once they, and all that they hold, are built. */
  enter(
    templates: readonly Template[],
    scope: InstanceScope,
    record: BuildRecord,
    afterwards?: () => void,
    firstPosition = 0,
  ): void {
    this.#push({ templates, record, firstPosition, afterwards, next: 0, scope, elseWanted: false });
  }

  #push(siblings: Siblings): void {
    if (this.#open.push(siblings) > MAX_TREE_DEPTH)
      throw new LimitExceeded(`tags are nested deeper than the limit of ${MAX_TREE_DEPTH} across components`);
  }

  run(): void {
    const open = this.#open;
    while (open.length > 0) {
      const siblings = open[open.length - 1] as Siblings;
      if (siblings.next < siblings.templates.length) this.#visitNext(siblings);
      else open.pop()?.afterwards?.();
    }
  }

  #visitNext(siblings: Siblings): void {
    const { scope, templates, firstPosition } = siblings;
    const index = siblings.next++;
    const template = templates[index] as Template;
    const record =
      firstPosition === undefined ? siblings.record : siblings.record.at(firstPosition + index, templates.length);
    this.#producer.visit(template);
    switch (template.role) {
      case "element":
      case "run":
      case "component":
        this.#producer.produce(template, scope, record);
        break;
      case "if":
      case "else": {
        const shown = template.role === "if" ? passes(template, scope) : siblings.elseWanted;
        siblings.elseWanted = template.role === "if" && !shown;
        if (shown) this.enter(template.children, scope, record);
        else record.clear();
        break;
      }
      case "let":
        for (const [name, value] of evaluateAll(template, scope)) siblings.scope = siblings.scope.with(name, value);
        break;
      case "provide":
        this.enter(template.children, scope.providing(evaluateAll(template, scope)), record);
        break;
      case "each":
        this.#each(template, scope, record);
        break;
      case "slot":
        this.#slot(template, scope.owner, record);
        break;
      case "fragment":
      case "template":
        if (slotOf(template) !== undefined) break;
        if (template.words) this.#producer.words(template, scope, record);
        else this.enter(template.children, scope, record);
    }
  }

  #each(template: Template, outer: InstanceScope, loop: BuildRecord): void {
    const producer = this.#producer;
    const { owner } = outer;
    const source = attributeOf(template, "in");
    if (!source) owner.complain(missingAttributeMessage("each"), template.at);
    const items = itemsOf(source?.evaluate(outer) ?? null);
    const itemName = attributeOf(template, "as")?.written ?? "item";
    const indexName = attributeOf(template, "index")?.written ?? "index";
    const key = attributeOf(template, "key");
    // Most loops repeat one tag. An item then needs no record besides that tag's, whose key ends in its position.
    const templates = template.children;
    const [firstPosition, keyEnd] = templates.length === 1 ? [undefined, "/0"] : [0, ""];
    const keyed =
      key && new KeyedRecords(loop, keyEnd, producer.uniqueKeys, (message) => owner.complain(message, key.at));
    if (!keyed && loop.positions && loop.positions.length > items.length) loop.positions.length = items.length;
    let index = 0;
    let record: BuildRecord | undefined;
    let producedBefore = 0;
    const nextItem = (): void => {
      // Nested loops that make nothing must not fill the memory with records.
      if (producer.produced === producedBefore) record?.clear();
      if (index === items.length) return;
      const scope = outer.with(indexName, index).with(itemName, items[index] ?? null);
      const name = key ? plainText(key.evaluate(scope)) : "";
      owner.budget.spend(STEPS_PER_ITERATION + (key?.written.length ?? 0) + name.length);
      record = keyed ? keyed.next(name) : loop.at(index, items.length, "#", keyEnd);
      index++;
      producedBefore = producer.produced;
      this.#push({ templates, record, firstPosition, afterwards: nextItem, next: 0, scope, elseWanted: false });
    };
    nextItem();
  }

  /** A slot's content belongs to the component's user, whose names, actions and stylesheet it has. */
  #slot(slot: Template, { use, budget }: Instance, record: BuildRecord): void {
    const name = attributeOf(slot, "name")?.written;
    if (use && !name) this.enter(use.template.children, use.scope, record);
    if (!use || !name) return;
    budget.spend(use.template.children.length);
    const { uniqueKeys } = this.#producer;
    const contents = use.template.children.filter((child) => slotOf(child) === name);
    let count = 0;
    let position = 0;
    const nextContent = (): void => {
      const content = contents[count++];
      if (!content) return;
      budget.spend(content.steps);
      // ludic numbers each template's children from 0, so a second one for the same slot repeats the keys.
      const key = uniqueKeys && content.words ? `${record.key}/${position}` : record.key;
      const here = count === 1 ? record : record.beside(count, key);
      if (content.words) this.#producer.words(content, use.scope, here);
      this.enter(content.children, use.scope, here, nextContent, uniqueKeys ? position : 0);
      position += Math.max(content.children.length, 1);
    };
    nextContent();
  }
}

function passes(template: Template, scope: InstanceScope): boolean {
  const test = attributeOf(template, "test");
  if (!test) scope.owner.complain(missingAttributeMessage("if"), template.at);
  return test !== undefined && isTruthy(test.evaluate(scope));
}

/** Evaluates every attribute but those `skipped`, all in the same scope. */
export function evaluateAll({ attributes }: Template, scope: InstanceScope, skipped?: ReadonlySet<string>): Fields {
  if (attributes.length === 0) return NO_FIELDS;
  const fields = new Map();
  for (const { name, evaluate } of attributes) if (!skipped?.has(name)) fields.set(name, evaluate(scope));
  return fields;
}

function slotOf(template: Template): string | undefined {
  return template.role === "template" ? attributeOf(template, "slot")?.written : undefined;
}
