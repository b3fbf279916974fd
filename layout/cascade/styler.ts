import type { States } from "../sheet/pseudo-classes.ts";
import type { LibraryUsage } from "../sheet/selector.ts";
import type { Inherited } from "../style/style.ts";
import type { Element } from "../tree/element.ts";
import { Animator, hasMotion } from "./animator.ts";
import type { Cascade } from "./cascade.ts";
import type { StyleContext } from "./context.ts";
import { Matcher } from "./matcher.ts";
import { hasNewInputs, looksDifferentToSelectors } from "./style-changes.ts";
import { Twins } from "./twins.ts";

export interface StylingPass {
  readonly states: States;
  readonly time: number;
  /** Whether the tree has been built since the last pass, so that holes may have new values. */
  readonly rebuilt: boolean;
  /** Whether a hidden element stays among its parent's `children`. */
  readonly keepsHidden?: boolean;
  readonly onChange?: (element: Element) => void;
}

/** What styling an element makes necessary around it, as bits. */
const Needs = {
  /** The element and its ancestors must be measured again. */
  measuring: 1,
  /** The parent's `children` must be filtered and sorted again. */
  sorting: 2,
  /** The rules of the element's descendants and later siblings must be matched again. */
  matching: 4,
};

/** Brings the styles of a tree up to date, parents first, and drops the measurements that this outdates. */
export class Styler {
  sawNewChildren = false;
  /** Whether there was a change in the elements that are laid out, or in their kinds, names or attributes. */
  sawNewShape = false;
  readonly animator: Animator;
  readonly #usage: LibraryUsage;
  readonly #cascade: Cascade;
  readonly #matcher: Matcher;
  readonly #pass: StylingPass;

  constructor(context: StyleContext, cascade: Cascade, pass: StylingPass) {
    this.animator = new Animator(context, cascade);
    this.#usage = context.library.usage;
    this.#cascade = cascade;
    this.#matcher = new Matcher(context, pass.states, "built");
    this.#pass = pass;
  }

  /** Styles an element and gives its `Needs`. `mustMatch` says that an ancestor or a sibling looks different. */
  style(element: Element, parent: Inherited, mustMatch: boolean, parentTwins?: Twins): number {
    const { states, time, rebuilt, onChange } = this.#pass;
    const memo = element.styleMemo;
    const state = states.size === 0 ? 0 : (states.get(element.key) ?? 0);
    const newStates = (state ^ memo.state) & this.#usage.states;
    const looksDifferent = rebuilt && looksDifferentToSelectors(element, memo);
    let needs = looksDifferent || newStates & this.#usage.contextStates ? Needs.matching : 0;
    memo.state = state;
    this.sawNewShape ||= looksDifferent;

    let twins: Twins | undefined;
    if (
      mustMatch ||
      looksDifferent ||
      newStates ||
      memo.parent !== parent ||
      (rebuilt && hasNewInputs(element, memo))
    ) {
      twins = this.#cascade.shares ? parentTwins?.ofChild(element, parent, this.#usage) : undefined;
      needs |= this.#restyle(element, parent, twins?.first ?? element);
    }
    const style = hasMotion(memo.base) ? this.animator.animate(element, parent, time) : memo.base;
    const handsDownAnew = style.inherited !== element.style.inherited;
    if (style !== element.style) needs |= Needs.measuring | Needs.sorting;
    if (element.text !== memo.text) needs |= Needs.measuring;
    const tellsEngine = looksDifferent || needs & Needs.measuring || memo.built !== element.built;
    element.style = style;
    memo.text = element.text;
    // Time and holes can change a style without the element being built again, so the next pass must visit it.
    element.pending = memo.computed || hasMotion(memo.base);

    if (element.built.length > 0 || memo.built !== element.built)
      needs |= this.#styleChildren(
        element,
        mustMatch || (needs & Needs.matching) !== 0,
        handsDownAnew,
        twins ?? new Twins(element),
      );
    if (needs & Needs.measuring) element.forgetMeasurements();
    if (tellsEngine) onChange?.(element);
    return needs;
  }

  /** `twin` is an element that has been given the style that this one must get, or else this one itself. */
  #restyle(element: Element, parent: Inherited, twin: Element): number {
    const { attributes, styleMemo: memo, enabled: wasEnabled, hidden: wasHidden } = element;
    // The element's own rules see the flag that its attributes give, and its children's rules see the cascaded one.
    element.enabled = attributes.enabled;
    const cascaded =
      twin === element ? this.#cascade.styleOf(element, parent, this.#matcher.rulesFor(element)) : undefined;
    const style = cascaded?.style ?? twin.styleMemo.base;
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
    memo.computed = cascaded?.computed ?? false;
    memo.motion = undefined;
    return (
      (element.enabled === wasEnabled ? 0 : Needs.matching) |
      (element.hidden === wasHidden ? 0 : Needs.sorting | Needs.measuring)
    );
  }

  #styleChildren(element: Element, mustMatch: boolean, handsDownAnew: boolean, twins: Twins): number {
    const { built, styleMemo: memo } = element;
    const { keepsHidden } = this.#pass;
    const { positions } = this.#usage;
    const { inherited } = element.style;
    const newChildren = memo.built !== built;
    memo.built = built;
    this.sawNewChildren ||= newChildren;
    let matches = mustMatch || (newChildren && positions);
    let needs = newChildren ? Needs.measuring | Needs.sorting : 0;
    for (let index = 0; index < built.length; index++) {
      const child = built[index] as Element;
      const inheritsAnew = (handsDownAnew || newChildren) && child.styleMemo.parent !== inherited;
      if (!matches && !child.pending && !inheritsAnew) continue;
      needs |= this.style(child, inherited, matches, twins);
      element.pending ||= child.pending;
      matches ||= positions && (needs & Needs.matching) !== 0;
    }
    if (needs & Needs.sorting) {
      const asBuilt = built.every(({ hidden, style }) => style.order === 0 && (keepsHidden || !hidden));
      this.sawNewShape ||= !asBuilt || element.children !== built;
      element.children = asBuilt
        ? built
        : built.filter(({ hidden }) => keepsHidden || !hidden).sort((a, b) => a.style.order - b.style.order);
    }
    return needs & Needs.measuring;
  }
}
