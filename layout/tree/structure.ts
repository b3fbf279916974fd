import type { Scope } from "../expression/scope.ts";
import type { Place } from "../source.ts";
import { attributeOf, missingAttributeMessage, type Template } from "../template/template.ts";
import { plainText } from "../value/as-text.ts";
import { type Fields, isTruthy, itemsOf, NO_FIELDS } from "../value/value.ts";
import { BuildRecord } from "./build-record.ts";
import type { Instance } from "./instance.ts";

type InstanceScope = Scope<Instance>;

/** What the structural tags need of the builder. They make no element: their output goes among their parent's children. */
export interface Producer {
  /** How many elements are waiting for a parent. */
  readonly produced: number;
  readonly uniqueKeys: boolean;
  /** Counts a tag as visited. */
  visit(template: Template): void;
  /** Builds a run, an element or a component. */
  produce(template: Template, scope: InstanceScope, record: BuildRecord): void;
  words(template: Template, scope: InstanceScope, record: BuildRecord): void;
  descend(): void;
  ascend(): void;
}

const STEPS_PER_ITERATION = 20;

/** Builds a tag's children, each at its position under `record`. */
export function buildSiblings(
  producer: Producer,
  templates: readonly Template[],
  outer: InstanceScope,
  record: BuildRecord,
  firstPosition = 0,
): void {
  let scope = outer;
  let elseWanted = false;
  producer.descend();
  for (let index = 0; index < templates.length; index++) {
    const template = templates[index] as Template;
    const here = record.at(firstPosition + index);
    producer.visit(template);
    switch (template.role) {
      case "element":
      case "run":
      case "component":
        producer.produce(template, scope, here);
        break;
      case "if":
      case "else": {
        const shown: boolean = template.role === "if" ? passes(template, scope) : elseWanted;
        elseWanted = template.role === "if" && !shown;
        if (shown) buildSiblings(producer, template.children, scope, here);
        else here.clear();
        break;
      }
      case "let":
        for (const [name, value] of evaluateAll(template, scope)) scope = scope.with(name, value);
        break;
      case "provide":
        buildSiblings(producer, template.children, scope.providing(evaluateAll(template, scope)), here);
        break;
      case "each":
        buildEach(producer, template, scope, here);
        break;
      case "slot":
        buildSlot(producer, template, scope, here);
        break;
      case "fragment":
      case "template":
        if (slotOf(template) === undefined) buildContent(producer, template, scope, here, 0);
        break;
    }
  }
  producer.ascend();
}

function passes(template: Template, scope: InstanceScope): boolean {
  const test = attributeOf(template, "test");
  if (!test) scope.owner.complain(missingAttributeMessage("if"), template.at);
  return test !== undefined && isTruthy(test.evaluate(scope));
}

/** Every attribute but those `skipped`, all evaluated in the same scope. */
export function evaluateAll({ attributes }: Template, scope: InstanceScope, skipped?: ReadonlySet<string>): Fields {
  if (attributes.length === 0) return NO_FIELDS;
  const fields = new Map();
  for (const { name, evaluate } of attributes) if (!skipped?.has(name)) fields.set(name, evaluate(scope));
  return fields;
}

function buildEach(producer: Producer, template: Template, outer: InstanceScope, record: BuildRecord): void {
  const source = attributeOf(template, "in");
  if (!source) outer.owner.complain(missingAttributeMessage("each"), template.at);
  const items = itemsOf(source?.evaluate(outer) ?? null);
  const itemName = attributeOf(template, "as")?.written ?? "item";
  const indexName = attributeOf(template, "index")?.written ?? "index";
  const key = attributeOf(template, "key");
  const keyed = key && new KeyedRecords(record, producer.uniqueKeys, outer.owner, key.at);
  if (record.positions && record.positions.length > items.length) record.positions.length = items.length;
  for (let index = 0; index < items.length; index++) {
    outer.owner.budget.spend(STEPS_PER_ITERATION + (key?.written.length ?? 0));
    const scope = outer.with(indexName, index).with(itemName, items[index] ?? null);
    const here = keyed ? keyed.next(plainText(key.evaluate(scope))) : record.at(index, "#");
    const before = producer.produced;
    buildSiblings(producer, template.children, scope, here);
    // Nested loops that make nothing must not fill the memory with records.
    if (producer.produced === before) here.clear();
  }
}

/** The records of a loop with a `key`, which follow their items. */
class KeyedRecords {
  readonly #before: Map<string, BuildRecord> | undefined;
  readonly #now = new Map<string, BuildRecord>();
  readonly #repeats = new Map<string, number>();
  readonly #loop: BuildRecord;
  readonly #unique: boolean;
  readonly #owner: Instance;
  readonly #at: Place;

  constructor(loop: BuildRecord, unique: boolean, owner: Instance, at: Place) {
    this.#loop = loop;
    this.#unique = unique;
    this.#owner = owner;
    this.#at = at;
    this.#before = loop.named;
    loop.named = this.#now;
  }

  next(key: string): BuildRecord {
    let name = key;
    while (this.#now.has(name)) {
      const count = (this.#repeats.get(key) ?? 1) + 1;
      this.#repeats.set(key, count);
      name = `${key}~${count}`;
    }
    if (this.#unique && name !== key) this.#owner.complain(`<each> key "${key}" is repeated`, this.#at);
    const fullKey = `${this.#loop.key}#${this.#unique ? name : key}`;
    const kept = this.#before?.get(name);
    const record = kept?.key === fullKey ? kept : new BuildRecord(fullKey);
    this.#now.set(name, record);
    return record;
  }
}

function slotOf(template: Template): string | undefined {
  return template.role === "template" ? attributeOf(template, "slot")?.written : undefined;
}

/** LineSlot content belongs to the component's user: its names, its actions and its stylesheet. */
function buildSlot(producer: Producer, slot: Template, scope: InstanceScope, record: BuildRecord): void {
  const { use } = scope.owner;
  const name = attributeOf(slot, "name")?.written;
  if (!use) return;
  if (!name) {
    buildSiblings(producer, use.template.children, use.scope, record);
    return;
  }
  scope.owner.budget.spend(use.template.children.length);
  let position = 0;
  for (const [count, content] of use.template.children.filter((child) => slotOf(child) === name).entries()) {
    if (count === 0) buildContent(producer, content, use.scope, record, 0);
    else {
      // ludic numbers each template's children from 0, so a second one for the same slot repeats the keys.
      record.named ??= new Map();
      const again =
        record.named.get(`${count}`) ??
        new BuildRecord(producer.uniqueKeys && content.words ? `${record.key}/${position}` : record.key);
      record.named.set(`${count}`, again);
      buildContent(producer, content, use.scope, again, producer.uniqueKeys ? position : 0);
    }
    position += Math.max(content.children.length, 1);
  }
}

function buildContent(
  producer: Producer,
  template: Template,
  scope: InstanceScope,
  record: BuildRecord,
  firstPosition: number,
): void {
  if (template.words) producer.words(template, scope, record);
  else buildSiblings(producer, template.children, scope, record, firstPosition);
}
