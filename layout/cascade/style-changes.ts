import type { Element } from "../tree/element.ts";
import type { StyleMemo } from "../tree/style-memo.ts";

export function looksDifferentToSelectors({ attributes, id, classes, text, built }: Element, memo: StyleMemo): boolean {
  if (attributes !== memo.attributes || id !== memo.id) return true;
  if ((text === "" && built.length === 0) !== (memo.text === "" && memo.built?.length === 0)) return true;
  return !areSameClasses(classes, memo.classes);
}

/** Whether the rules that matched before may now give another style. */
export function hasNewInputs({ componentTags, preset }: Element, memo: StyleMemo): boolean {
  return memo.computed || preset !== memo.preset || (componentTags?.length ?? 0) !== memo.componentTagCount;
}

export function areSameClasses(a: readonly string[], b: readonly string[] | undefined): boolean {
  return a === b || (a.length === b?.length && a.every((name, index) => name === b[index]));
}
