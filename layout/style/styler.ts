import type { Element } from "../tree/element.ts";
import { type Animator, hasMotion } from "./animator.ts";
import type { Cascade } from "./cascade.ts";
import type { Matcher } from "./matcher.ts";
import type { States } from "./pseudo-classes.ts";
import type { Usage } from "./selector.ts";
import type { Inherited } from "./style.ts";
import type { StyleMemo } from "./style-memo.ts";

export interface StylingPass {
  readonly cascade: Cascade;
  readonly animator: Animator;
  readonly matcher: Matcher;
  readonly usage: Usage;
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
  constructor(private readonly pass: StylingPass) {}

  /** `surroundingsChanged` says that an ancestor or a sibling has changed in a way that selectors can see. */
  style(element: Element, parent: Inherited, surroundingsChanged: boolean): number {
    const { usage, states, rebuilt } = this.pass;
    const memo = element.styleMemo;
    const state = states.size === 0 ? 0 : (states.get(element.key) ?? 0);
    const stateChange = state ^ memo.state;
    const looksDifferent = rebuilt && looksDifferentToSelectors(element, memo);
    let changes = looksDifferent || (stateChange & usage.contextStates) !== 0 ? Changed.whatSelectorsSee : 0;
    memo.state = state;

    const outdated =
      surroundingsChanged || looksDifferent || memo.parent !== parent || (stateChange & usage.states) !== 0;
    if (outdated || (rebuilt && hasNewInputs(element, memo))) changes |= this.restyle(element, parent);
    if (hasMotion(memo.base))
      memo.pose = this.pass.animator.pose(element, memo.base, parent, this.pass.time, memo.pose);
    const style = memo.pose?.shown ?? memo.base;
    if (style !== element.style || element.text !== memo.text) changes |= Changed.layout;
    if (style !== element.style) changes |= Changed.style;
    const isDifferent = looksDifferent || (changes & Changed.layout) !== 0 || memo.built !== element.built;
    element.style = style;
    memo.text = element.text;

    if (element.built.length > 0 || memo.built !== element.built) {
      changes |= this.styleChildren(element, surroundingsChanged || (changes & Changed.whatSelectorsSee) !== 0);
    }
    if (changes & Changed.layout) element.forgetMeasurements();
    if (isDifferent) this.pass.changed?.(element);
    return changes;
  }

  private restyle(element: Element, parent: Inherited): number {
    const { attributes, styleMemo: memo, enabled: wasEnabled, hidden: wasHidden } = element;
    // Its own rules see the flag that its attributes give; its children's see what the cascade made of it.
    element.enabled = attributes.enabled;
    const { style, computed } = this.pass.cascade.styleOf(element, parent, this.pass.matcher.rulesFor(element));
    element.enabled = style.enabled ?? attributes.enabled;
    element.hidden = !(style.displayed ?? !attributes.hidden);
    element.kind = element.spec.kind === "box" && style.scrolls ? "scroll" : element.spec.kind;

    memo.attributes = attributes;
    memo.id = element.id;
    memo.classes = element.classes;
    memo.userCount = element.users?.length ?? 0;
    memo.preset = element.preset;
    memo.parent = parent;
    memo.base = style;
    memo.computed = computed;
    memo.pose = undefined;
    return (
      (element.enabled === wasEnabled ? 0 : Changed.whatSelectorsSee) |
      (element.hidden === wasHidden ? 0 : Changed.style | Changed.layout)
    );
  }

  private styleChildren(element: Element, surroundingsChanged: boolean): number {
    const { built, styleMemo: memo } = element;
    const { usage, keepsHidden } = this.pass;
    const { inherited } = element.style;
    const newChildren = memo.built !== built;
    memo.built = built;
    let restyles = surroundingsChanged || (newChildren && usage.positions);
    let changes = newChildren ? Changed.layout | Changed.style : 0;
    for (const child of built) {
      changes |= this.style(child, inherited, restyles);
      restyles ||= usage.positions && (changes & Changed.whatSelectorsSee) !== 0;
    }
    if (changes & Changed.style) {
      const asBuilt = built.every(({ hidden, style }) => style.order === 0 && (keepsHidden || !hidden));
      element.children = asBuilt
        ? built
        : built.filter(({ hidden }) => keepsHidden || !hidden).sort((a, b) => a.style.order - b.style.order);
    }
    return changes & Changed.layout;
  }
}

function looksDifferentToSelectors({ attributes, id, classes, text, built }: Element, memo: StyleMemo): boolean {
  if (attributes !== memo.attributes || id !== memo.id) return true;
  if ((text === "" && built.length === 0) !== (memo.text === "" && memo.built?.length === 0)) return true;
  const before = memo.classes;
  return (
    classes !== before && (classes.length !== before?.length || classes.some((name, index) => name !== before[index]))
  );
}

function hasNewInputs({ users, preset }: Element, memo: StyleMemo): boolean {
  return memo.computed || preset !== memo.preset || (users?.length ?? 0) !== memo.userCount;
}
