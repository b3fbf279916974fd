import { BoundedMap, MAX_ELEMENTS, State, type States } from "../../layout/index.ts";
import { Editing } from "./editing.ts";

/** What interaction keeps between frames. It is all by element key, and no request but `hold` and `reset` touches it. */
export class Memory {
  hovered: readonly string[] = [];
  /** The focus is never cleared, even when its element has gone. */
  focus: string | undefined;
  focusVisible = false;
  /** The element that the left button went down on. */
  pressed: string | undefined;
  leftIsDown = false;
  /** The element that the pad's `a` or `enter` holds down. */
  keyHeld: string | undefined;
  capture: { readonly key: string; readonly button: number } | undefined;
  hold: { readonly key: string; readonly since: number; readonly lastTime: number } | undefined;
  readonly scrollOffsets = new BoundedMap<string, number>(MAX_ELEMENTS);
  barDrag: { readonly key: string; readonly grab: number } | undefined;
  /** The key field that is waiting for a key. */
  listening: string | undefined;
  /** What has been typed into a number field. */
  draft: { readonly key: string; readonly text: string } | undefined;
  readonly editing = new Editing();
  tooltip: { readonly key: string; readonly since: number } | undefined;
  tooltipFollowsKeys = false;
  /** The `State` bits that `hold` requests force. */
  readonly forced = new BoundedMap<string, number>(MAX_ELEMENTS);

  /** Focus that comes from the keys is visible; that from the pointer or `autofocus` is not. */
  giveFocus(key: string | undefined, visible: boolean): void {
    this.focus = key;
    this.focusVisible = visible;
  }

  /** The pseudo-classes of each element that has any. */
  states(hovered = this.hovered): States {
    const states = new Map(this.forced);
    const mark = (key: string | undefined, bits: number): void => {
      if (key !== undefined) states.set(key, (states.get(key) ?? 0) | bits);
    };
    const markWithAncestors = (key: string | undefined, bits: number): void => {
      mark(key, bits);
      if (key)
        for (let end = key.indexOf("/"); end >= 0; end = key.indexOf("/", end + 1)) mark(key.slice(0, end), bits);
    };
    for (const key of hovered) mark(key, State.hover);
    mark(this.focus, State.focus | (this.focusVisible ? State["focus-visible"] : 0));
    markWithAncestors(this.focus, State["focus-within"]);
    for (const key of [this.leftIsDown ? this.pressed : undefined, this.capture?.key, this.keyHeld])
      markWithAncestors(key, State.active);
    mark(this.listening, State.capturing);
    return states;
  }

  /** The controls whose parts show some of this memory, and all that they show. When that changes, they are built again. */
  shownByControls(time: number): { readonly keys: readonly (string | undefined)[]; readonly state: string } {
    const { focus, listening, draft, editing } = this;
    const state = JSON.stringify([focus, listening, draft, focus === undefined || editing.shownAt(time)]);
    return { keys: [focus, listening, draft?.key, editing.menu?.key], state };
  }
}

/** Whether a key is an element's own or one of its descendants'. */
export function isWithin(key: string, outer: string): boolean {
  return key.startsWith(outer) && (key.length === outer.length || key[outer.length] === "/");
}
