import { isDeepStrictEqual } from "node:util";
import { didYouMean } from "../../protocol/nearest.ts";
import { Obstacle } from "../deadline.ts";
import { ClientError } from "../errors.ts";
import type { Located } from "./locate.ts";
import type { UiElement } from "./read-ui.ts";
import { whyNot, whyUnseen } from "./visibility.ts";

/** The fields that an element must have, or a test for it to pass. `visible` and `enabled` are as a person finds them. */
export type ElementCondition = Partial<UiElement> | ((element: UiElement) => boolean);

/** How an element fails a condition, or undefined if it meets it. */
export function shortfall(
  { node, scenes }: Located,
  element: UiElement,
  condition: ElementCondition,
): Obstacle | undefined {
  const why = { visible: whyUnseen(node, scenes), enabled: whyNot("enabled", node) };
  if (typeof condition === "function") {
    const seen = `${why.visible ? "hidden" : "visible"}, with the caption ${JSON.stringify(element.caption)}`;
    return condition(element) ? undefined : new Obstacle(`it does not pass the test; it is ${seen}`);
  }
  for (const [field, wanted] of Object.entries(condition)) {
    if (!Object.hasOwn(element, field))
      throw new ClientError(`an element has no field ${field}${didYouMean(field, Object.keys(element))}`);
    if (field === "visible" || field === "enabled") {
      if (wanted === !why[field]) continue;
      return why[field] ?? new Obstacle(`it is still ${field}`);
    }
    const found: unknown = Reflect.get(element, field);
    if (!isDeepStrictEqual(found, wanted))
      return new Obstacle(`its ${field} is ${JSON.stringify(found)}, not ${JSON.stringify(wanted)}`);
  }
  return undefined;
}
