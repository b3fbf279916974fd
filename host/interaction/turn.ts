import {
  type Conditions,
  type Element,
  type Fields,
  findElement,
  type Screen,
  type TemplateProblem,
  type Value,
} from "../../layout/index.ts";
import type { Events } from "../events.ts";
import type { FrameInput } from "./input.ts";
import type { Memory } from "./memory.ts";
import type { Survey } from "./survey.ts";

export interface TurnContext extends Conditions {
  readonly screen: Screen;
  readonly survey: Survey;
  readonly input: FrameInput;
  readonly memory: Memory;
  readonly events: Events;
  report(problem: TemplateProblem): void;
}

/** One frame's handling of input. Sounds are written at once; handlers are queued, to run after painting. */
export class Turn {
  readonly queue: { readonly element: Element; readonly name: string; readonly event: Fields }[] = [];

  constructor(readonly frame: TurnContext) {}

  /** The modal popover if there is one, else the screen. */
  get scope(): Element {
    return this.frame.survey.modal ?? this.frame.screen.root;
  }

  elementWithKey(key: string | undefined): Element | undefined {
    return key === undefined ? undefined : findElement(this.frame.screen.root, (element) => element.key === key);
  }

  /** An event goes to exactly one element: nothing bubbles. */
  raise(element: Element | undefined, name: string, value: Value = null): void {
    this.raiseWith(element, name, [["value", value]]);
  }

  /** For the events with fields of their own, whose `value` is the event again. */
  raiseFields(element: Element | undefined, name: string, fields: Readonly<Record<string, Value>>): void {
    const entries = Object.entries(fields);
    this.raiseWith(element, name, [["value", new Map([["name", name], ...entries])], ...entries]);
  }

  /** A control's sound, and then its event. */
  signal(element: Element, name: string, value: Value = null): void {
    this.frame.events.sound(element.attributes.text("sound") || "click");
    this.raise(element, name, value);
  }

  private raiseWith(element: Element | undefined, name: string, entries: readonly (readonly [string, Value])[]): void {
    if (element) this.queue.push({ element, name, event: new Map([["name", name], ...entries]) });
  }
}
