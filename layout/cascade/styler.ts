import type { States } from "../sheet/pseudo-classes.ts";
import type { SelectorUsage } from "../sheet/selector.ts";
import type { Inherited } from "../style/style.ts";
import type { Element } from "../tree/element.ts";
import { type Animator, hasMotion } from "./animator.ts";
import type { Cascade, Cascaded } from "./cascade.ts";
import type { Matcher } from "./matcher.ts";
import { hasNewInputs, isTwin, looksDifferentToSelectors } from "./style-changes.ts";

export interface StylingPass {
  readonly cascade: Cascade;
  readonly animator: Animator;
  readonly matcher: Matcher;
  readonly usage: SelectorUsage;
  readonly states: States;
  readonly time: number;
  /** Whether the tree has been built since the last pass, so that holes may have new values. */
  readonly rebuilt: boolean;
  /** Whether a hidden element stays among its parent's `children`. */
  readonly keepsHidden: boolean;
  readonly changed: ((element: Element) => void) | undefined;
}

/** What styling an element tells its parent, as bits. */
const Changed = { layout: 1, style: 2, whatSelectorsSee: 4 };

/** Brings the styles of a tree up to date, parents first, and drops the measurements that this outdates. */
export class Styler {
  sawNewChildren = false;
  /** A change in the elements that are laid out, or in their kinds, names or attributes. */
  sawNewShape = false;
  /** The element without children that the cascade was last asked about. */
  #lastLeaf: Element | undefined;
  readonly #pass: StylingPass;

  constructor(pass: StylingPass) {
    this.#pass = pass;
  }

  /** `surroundingsChanged` says that an ancestor or a sibling has changed in a way that selectors can see. */
  style(element: Element, parent: Inherited, surroundingsChanged: boolean): number {
    const { usage, states, rebuilt } = this.#pass;
    const memo = element.styleMemo;
    const state = states.size === 0 ? 0 : (states.get(element.key) ?? 0);
    const stateChange = state ^ memo.state;
    const looksDifferent = rebuilt && looksDifferentToSelectors(element, memo);
    let changes = looksDifferent || (stateChange & usage.contextStates) !== 0 ? Changed.whatSelectorsSee : 0;
    memo.state = state;
    this.sawNewShape ||= looksDifferent;

    const outdated =
      surroundingsChanged || looksDifferent || memo.parent !== parent || (stateChange & usage.states) !== 0;
    if (outdated || (rebuilt && hasNewInputs(element, memo))) changes |= this.#restyle(element, parent);
    if (hasMotion(memo.base))
      memo.animated = this.#pass.animator.animate(element, memo.base, parent, this.#pass.time, memo.animated);
    const style = memo.animated?.shown ?? memo.base;
    if (style !== element.style || element.text !== memo.text) changes |= Changed.layout;
    if (style !== element.style) changes |= Changed.style;
    const isDifferent = looksDifferent || (changes & Changed.layout) !== 0 || memo.built !== element.built;
    element.style = style;
    memo.text = element.text;
    // Time and holes can change these with no word from the builder.
    element.pending = memo.computed || hasMotion(memo.base);

    if (element.built.length > 0 || memo.built !== element.built) {
      changes |= this.#styleChildren(element, surroundingsChanged || (changes & Changed.whatSelectorsSee) !== 0);
    }
    if (changes & Changed.layout) element.forgetMeasurements();
    if (isDifferent) this.#pass.changed?.(element);
    return changes;
  }

  #restyle(element: Element, parent: Inherited): number {
    const { attributes, styleMemo: memo, enabled: wasEnabled, hidden: wasHidden } = element;
    // Its own rules see the flag that its attributes give; its children's see what the cascade made of it.
    element.enabled = attributes.enabled;
    const { style, computed } = this.#cascaded(element, parent);
    element.enabled = style.enabled ?? attributes.enabled;
    element.hidden = !(style.displayed ?? !attributes.hidden);
    const kind = element.spec.kind === "box" && style.scrolls ? "scroll" : element.spec.kind;
    this.sawNewShape ||= kind !== element.kind;
    element.kind = kind;

    memo.attributes = attributes;
    memo.id = element.id;
    memo.classes = element.classes;
    memo.componentTagCount = element.componentTags?.length ?? 0;
    memo.preset = element.preset;
    memo.parent = parent;
    memo.base = style;
    memo.computed = computed;
    memo.animated = undefined;
    return (
      (element.enabled === wasEnabled ? 0 : Changed.whatSelectorsSee) |
      (element.hidden === wasHidden ? 0 : Changed.style | Changed.layout)
    );
  }

  /** Most leaves are like the sibling before them, and then need no matching. */
  #cascaded(element: Element, parent: Inherited): Cascaded {
    const { cascade, matcher, usage } = this.#pass;
    const last = this.#lastLeaf;
    if (last && cascade.shares && !usage.positions && isTwin(element, last))
      return { style: last.styleMemo.base, computed: false };
    this.#lastLeaf = element.built.length === 0 ? element : undefined;
    return cascade.styleOf(element, parent, matcher.rulesFor(element));
  }

  #styleChildren(element: Element, surroundingsChanged: boolean): number {
    const { built, styleMemo: memo } = element;
    const { usage, keepsHidden } = this.#pass;
    const { inherited } = element.style;
    const newChildren = memo.built !== built;
    memo.built = built;
    this.sawNewChildren ||= newChildren;
    let restyles = surroundingsChanged || (newChildren && usage.positions);
    let changes = newChildren ? Changed.layout | Changed.style : 0;
    for (const child of built) {
      if (!restyles && !child.pending && child.styleMemo.parent === inherited) continue;
      changes |= this.style(child, inherited, restyles);
      element.pending ||= child.pending;
      restyles ||= usage.positions && (changes & Changed.whatSelectorsSee) !== 0;
    }
    if (changes & Changed.style) {
      const asBuilt = built.every(({ hidden, style }) => style.order === 0 && (keepsHidden || !hidden));
      this.sawNewShape ||= !asBuilt || element.children !== built;
      element.children = asBuilt
        ? built
        : built.filter(({ hidden }) => keepsHidden || !hidden).sort((a, b) => a.style.order - b.style.order);
    }
    return changes & Changed.layout;
  }
}
