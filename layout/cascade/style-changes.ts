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

/** Whether an element must have the same style as an earlier childless sibling, if no selector looks at positions. */
export function isTwin(element: Element, leaf: Element): boolean {
  return (
    element.parent === leaf.parent &&
    element.tag === leaf.tag &&
    element.spec === leaf.spec &&
    element.id === leaf.id &&
    (element.attributes === leaf.attributes || (element.attributes.onlyNames && leaf.attributes.onlyNames)) &&
    !element.componentTags &&
    !leaf.componentTags &&
    element.sheet === leaf.sheet &&
    element.preset === leaf.preset &&
    element.template?.style === leaf.template?.style &&
    !leaf.styleMemo.computed &&
    element.styleMemo.state === leaf.styleMemo.state &&
    element.built.length === 0 &&
    (element.text === "") === (leaf.text === "") &&
    areSameClasses(element.classes, leaf.classes)
  );
}

function areSameClasses(a: readonly string[], b: readonly string[] | undefined): boolean {
  return a === b || (a.length === b?.length && a.every((name, index) => name === b[index]));
}
