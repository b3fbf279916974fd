import type { Preset } from "../style/style.ts";
import type { AttributeValues } from "../template/attributes.ts";
import type { Value } from "../value/value.ts";
import type { TagSpec } from "../vocabulary.ts";
import type { Element } from "./element.ts";

/** An element that an engine generates, such as a control's knob. The sheet of the element that holds it styles it. */
export interface GeneratedPart {
  readonly key: string;
  readonly tag: string;
  /** What kind of element the part is. By default its tag decides. */
  readonly spec?: TagSpec;
  /** `id`, `class`, `hidden`, `disabled` and style properties act as they do in a template. */
  readonly attributes?: AttributeValues;
  readonly words?: string;
  readonly preset?: Preset;
  readonly parts?: readonly GeneratedPart[];
}

/** What an engine makes of one element while it is being built. */
export interface Extension {
  /** These replace the element's own attributes of the same name. Style properties among them beat every rule. */
  readonly attributes?: AttributeValues;
  /** These words replace the element's own. */
  readonly words?: string;
  /** These parts follow the children that the template wrote. */
  readonly parts?: readonly GeneratedPart[];
  /** Whether the children that the template wrote move to `dropped`. */
  readonly dropsChildren?: boolean;
}

/** What the engine that shows a screen does for it. */
export interface ScreenHooks {
  /**
   * Is called for each element and part that is built, after its children. Its `attributes`, `id` and `words` are then
   * as the template says. Call `Screen.invalidate` when the answer would change.
   */
  extend?(element: Element, writtenChildren: () => readonly Element[]): Extension | undefined;
  /**
   * Is called during an update, children first, for each element that is new or whose attributes, style, text or list
   * of children has changed. Boxes are not yet up to date.
   */
  changed?(element: Element): void;
  /** Answers a template's function call. `acting` is false while a frame is being built. */
  call(className: string, name: string, args: readonly Value[], acting: boolean): Value;
  /** Is told that an action ran `set`. It gives true to take the value, which the instance then does not keep. */
  set?(className: string, name: string, value: Value, isRoot: boolean): boolean;
  emit?(name: string): void;
  translate?(text: string): string;
}
