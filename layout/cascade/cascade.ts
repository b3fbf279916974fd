import type { Scope } from "../expression/scope.ts";
import type { Budget } from "../limits.ts";
import type { Report, TemplateProblem } from "../problem.ts";
import { type DeclarationBlock, type StyleValue, toStyleValue } from "../style/declarations.ts";
import type { PropertyTable } from "../style/properties/table.ts";
import { type Inherited, rootInheritance, Style, type Viewport } from "../style/style.ts";
import { type Assignment, StyleWriter } from "../style/style-writer.ts";
import type { Element } from "../tree/element.ts";
import type { Match } from "./matcher.ts";

/** A step in a path of inputs. Whatever arrives by the same path gets the same style. */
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
  /** Whether a hole had a say, so that the next build may change it. */
  readonly computed: boolean;
}

export interface CascadeContext {
  readonly properties: PropertyTable;
  readonly viewport: Viewport;
  readonly report: Report;
  readonly budget: Budget;
  /** Off only to show that sharing changes nothing. */
  readonly shares: boolean;
}

/** Turns an element's matching rules, `style` and attributes into a style, shared among the elements that are alike. */
export class Cascade {
  readonly rootInheritance: Inherited;
  #sharing = new SharingNode();
  #nodeCount = 0;
  readonly #context: CascadeContext;

  constructor(context: CascadeContext) {
    this.#context = context;
    this.rootInheritance = rootInheritance(context.viewport.scale);
  }

  get shares(): boolean {
    return this.#context.shares;
  }

  styleOf(element: Element, parent: Inherited, matches: readonly Match[]): Cascaded {
    const blocks: DeclarationBlock[] = [];
    const holeValues: StyleValue[] = [];
    let node = this.#step(this.#step(this.#step(this.#start(), parent), element.spec), element.preset);
    const add = (block: DeclarationBlock | undefined, scope: Scope): void => {
      if (!block) return;
      blocks.push(block);
      node = this.#step(node, block);
      for (const { evaluate, written } of block.computed) {
        const value = toStyleValue(evaluate(scope));
        this.#context.budget.spend(
          STEPS_PER_SHARING_NODE + written.length + (typeof value === "string" ? value.length : 0),
        );
        holeValues.push(value);
        node = this.#step(node, value);
      }
    };
    for (const { rule, scope } of matches) add(rule.block, scope);
    add(element.template?.style, element.scope);
    for (const user of element.componentTags ?? []) add(user.style, user.scope);
    const attributes = element.attributes.styling(this.#context.properties);
    // A generated attribute is a new object each time; having no place, it is told apart by its name alone.
    for (const [written, value] of attributes)
      node = this.#step(this.#step(node, written.at ? written : written.name), value);

    if (!node.style) {
      const style = Object.assign(new Style(parent), element.preset, { row: element.spec.row === true });
      const declared = assignmentsOf(blocks, holeValues);
      node.problems = this.#write(style, element, parent, (writer) => writer.cascade(declared, attributes));
      node.style = style;
    }
    this.#context.budget.spend(attributes.length + (node.problems?.length ?? 0) * STEPS_PER_PROBLEM);
    for (const problem of node.problems ?? []) this.#context.report(problem);
    return { style: node.style, computed: holeValues.length > 0 };
  }

  /** A copy of a style with more laid over it, as an animation does. */
  amend(base: Style, element: Element, parent: Inherited, assignments: readonly Assignment[]): Style {
    const style = base.copy();
    const known = assignments.filter(([{ name }]) => this.#context.properties.has(name));
    for (const problem of this.#write(style, element, parent, (writer) => writer.applyAll(known)))
      this.#context.report(problem);
    return style;
  }

  /** What is left of a parent's values once its text style, but for the colour, is back at the root's. */
  withPlainText(parent: Inherited): Inherited {
    const { color, zoom, variables } = parent;
    const node = this.#step(this.#step(this.#start(), parent), "plain text");
    node.inherited ??= { ...this.rootInheritance, color, zoom, variables };
    return node.inherited;
  }

  #write(style: Style, element: Element, parent: Inherited, apply: (writer: StyleWriter) => void): TemplateProblem[] {
    const { properties, viewport, budget } = this.#context;
    const writer = new StyleWriter(style, {
      properties,
      budget,
      viewport,
      parent,
      isScreen: element.parent === undefined,
    });
    apply(writer);
    const inherited = writer.finish();
    // Equal inheritances are one object, so a change that children cannot see does not restyle them.
    const own = JSON.stringify([style.own, style.zoom, style.ownVariables && [...style.ownVariables]]);
    const node = this.#step(this.#step(this.#start(), parent), own);
    node.inherited ??= own === "[{},1,null]" ? parent : inherited;
    style.inherited = node.inherited;
    return writer.problems;
  }

  #start(): SharingNode {
    if (this.#nodeCount > MAX_SHARING_NODES || !this.#context.shares) {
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
