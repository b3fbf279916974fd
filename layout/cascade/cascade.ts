import type { Scope } from "../expression/scope.ts";
import type { TemplateProblem } from "../problem.ts";
import { type DeclarationBlock, type StyleValue, toStyleValue } from "../style/declarations.ts";
import { type Inherited, rootInheritance, Style } from "../style/style.ts";
import { type Assignment, StyleWriter } from "../style/style-writer.ts";
import type { Element } from "../tree/element.ts";
import type { StyleContext } from "./context.ts";
import type { Match } from "./matcher.ts";

/** A node in a trie of the cascade's inputs. Elements whose inputs lead to the same node share one style. */
class SharingNode {
  next: Map<unknown, SharingNode> | undefined;
  style: Style | undefined;
  problems: readonly TemplateProblem[] | undefined;
  inherited: Inherited | undefined;
}

const STEPS_PER_PROBLEM = 20;
const MAX_SHARING_NODES = 16_384;
const STEPS_PER_SHARING_NODE = 20;

export interface Cascaded {
  readonly style: Style;
  /** Whether a hole gave one of the values, so that the next build may change the style. */
  readonly computed: boolean;
}

/** Turns an element's matching rules, `style` and attributes into a style, shared among the elements that are alike. */
export class Cascade {
  readonly rootInheritance: Inherited;
  #sharing = new SharingNode();
  #nodeCount = 0;
  readonly #context: StyleContext;

  constructor(
    context: StyleContext,
    readonly shares: boolean,
  ) {
    this.#context = context;
    this.rootInheritance = rootInheritance(context.viewport.scale);
  }

  styleOf(element: Element, parent: Inherited, matches: readonly Match[]): Cascaded {
    const { library, budget, report } = this.#context;
    const blocks: DeclarationBlock[] = [];
    const holeValues: StyleValue[] = [];
    let node = this.#step(this.#step(this.#step(this.#start(), parent), element.spec), element.preset);
    const add = (block: DeclarationBlock | undefined, scope: Scope): void => {
      if (!block) return;
      blocks.push(block);
      node = this.#step(node, block);
      for (const { evaluate, written } of block.computed) {
        const value = toStyleValue(evaluate(scope));
        budget.spend(STEPS_PER_SHARING_NODE + written.length + (typeof value === "string" ? value.length : 0));
        holeValues.push(value);
        node = this.#step(node, value);
      }
    };
    for (const { rule, scope } of matches) add(rule.block, scope);
    add(element.template?.style, element.scope);
    for (const tag of element.componentTags ?? []) add(tag.style, tag.scope);
    const attributes = element.attributes.styling(library.properties);
    // An attribute from an engine is a new object each time, so its name stands for it.
    for (const [written, value] of attributes)
      node = this.#step(this.#step(node, written.at ? written : written.name), value);

    if (!node.style) {
      const style = Object.assign(new Style(parent), element.preset, { row: element.spec.row === true });
      const declared = assignmentsOf(blocks, holeValues);
      node.problems = this.#write(style, element, parent, (writer) => writer.cascade(declared, attributes));
      node.style = style;
    }
    budget.spend(attributes.length + (node.problems?.length ?? 0) * STEPS_PER_PROBLEM);
    for (const problem of node.problems ?? []) report(problem);
    return { style: node.style, computed: holeValues.length > 0 };
  }

  /** Gives a copy of a style with more assignments applied to it, as an animation needs. */
  amend(base: Style, element: Element, parent: Inherited, assignments: readonly Assignment[]): Style {
    const style = base.copy();
    const known = assignments.filter(([{ name }]) => this.#context.library.properties.has(name));
    for (const problem of this.#write(style, element, parent, (writer) => writer.applyAll(known)))
      this.#context.report(problem);
    return style;
  }

  /** Gives a parent's inherited values with all of its text style, except the colour, back at the defaults. */
  withPlainText(parent: Inherited): Inherited {
    const { color, zoom, variables } = parent;
    const node = this.#step(this.#step(this.#start(), parent), "plain text");
    node.inherited ??= { ...this.rootInheritance, color, zoom, variables };
    return node.inherited;
  }

  #write(style: Style, element: Element, parent: Inherited, apply: (writer: StyleWriter) => void): TemplateProblem[] {
    const { library, viewport, budget } = this.#context;
    const isScreen = element.parent === undefined;
    const writer = new StyleWriter(style, { properties: library.properties, budget, viewport, parent, isScreen });
    apply(writer);
    const inherited = writer.finish();
    const { own, zoom, ownVariables } = style;
    // Equal inherited values are one object, so a change that children cannot see does not restyle them.
    if (zoom === 1 && !ownVariables && Object.keys(own).length === 0) style.inherited = parent;
    else {
      const node = this.#step(this.#step(this.#start(), parent), JSON.stringify([own, zoom, ...(ownVariables ?? [])]));
      node.inherited ??= inherited;
      style.inherited = node.inherited;
    }
    return writer.problems;
  }

  #start(): SharingNode {
    if (this.#nodeCount > MAX_SHARING_NODES || !this.shares) {
      this.#sharing = new SharingNode();
      this.#nodeCount = 0;
    }
    return this.#sharing;
  }

  #step(from: SharingNode, input: unknown): SharingNode {
    from.next ??= new Map();
    let node = from.next.get(input);
    if (!node) {
      node = new SharingNode();
      from.next.set(input, node);
      this.#nodeCount++;
    }
    return node;
  }
}

function assignmentsOf(blocks: readonly DeclarationBlock[], holeValues: readonly StyleValue[]): Assignment[] {
  let hole = 0;
  return blocks.flatMap(({ applied }) =>
    applied.map((declaration): Assignment => {
      const { constant } = declaration;
      return [declaration, constant === undefined ? (holeValues[hole++] as StyleValue) : toStyleValue(constant)];
    }),
  );
}
