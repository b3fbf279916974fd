import type { Conditions, Element, Fields, Screen, TemplateProblem, Value } from "../../layout/index.ts";
import type { Point } from "../../layout/shapes.ts";
import type { Dialect } from "../../protocol/preview/dialect.ts";
import type { Events } from "../events.ts";
import type { FrameInput } from "./input.ts";
import type { Memory } from "./memory.ts";

/** The elements of a frame that interaction looks at whatever the input is. Each list is in tree order. */
export interface TreeIndex {
  readonly scrollBoxes: readonly Element[];
  readonly popovers: readonly Element[];
  /** For each popover, its closest earlier sibling that is not one. */
  readonly plainSiblings: ReadonlyMap<Element, Element | undefined>;
  /** The controls that have a `check`. */
  readonly selfChecking: readonly Element[];
  readonly focusable: readonly Element[];
  /** The last popover that is not inside another. */
  readonly modal: Element | undefined;
  /** What input can reach: the modal popover if there is one, else the screen. */
  readonly scope: Element;
  /** In tree order, at least the children that contain the point or hold something that does. */
  childrenNear(parent: Element, point: Point): readonly Element[];
  withIdOrKey(word: string): Element | undefined;
  withKey(key: string | undefined): Element | undefined;
}

/** What the steps that handle one frame's input work on. */
export interface InputPass extends Conditions {
  readonly dialect: Dialect;
  readonly screen: Screen;
  readonly tree: TreeIndex;
  readonly input: FrameInput;
  readonly memory: Memory;
  readonly queue: EventQueue;
  report(problem: TemplateProblem): void;
}

/** The events of one frame. Sounds are written at once, but handlers only run after painting. */
export class EventQueue {
  readonly raised: { readonly element: Element; readonly name: string; readonly event: Fields }[] = [];
  readonly #output: Pick<Events, "sound">;

  constructor(output: Pick<Events, "sound">) {
    this.#output = output;
  }

  /** An event goes to exactly one element: nothing bubbles. */
  raise(element: Element | undefined, name: string, value: Value = null, fields: Record<string, Value> = {}): void {
    if (element) this.raised.push({ element, name, event: new Map(Object.entries({ name, value, ...fields })) });
  }

  /** Raises an event that has fields of its own. Its `value` is the event again. */
  raiseFields(element: Element | undefined, name: string, fields: Record<string, Value>): void {
    this.raise(element, name, new Map(Object.entries({ name, ...fields })), fields);
  }

  /** Writes a control's sound, and then raises its event. */
  raiseWithSound(element: Element, name: string, value: Value = null): void {
    this.#output.sound(element.attributes.text("sound") || "click");
    this.raise(element, name, value);
  }
}
