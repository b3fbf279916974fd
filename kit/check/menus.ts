import type { Complain } from "../../layout/problem.ts";
import type { XmlElement } from "../../layout/template/xml.ts";
import { didYouMean } from "../../protocol/nearest.ts";
import { isHandler, literalOf } from "./unknown-names.ts";

const OPEN_MENU = /\bopenMenu\s*\(\s*(?:'([^']*)'|"([^"]*)")\s*[,)]/g;
const MARKS = ["", "check", "radio"];

/** The tags that a menu and a menu bar can hold. */
const CONTENTS = new Map([
  ["menu", ["menuitem", "separator", "menu", "action"]],
  ["menubar", ["menu", "action"]],
]);

/** A tag, and the element that it will be a child of. That is unknown at the top of a template and inside a component. */
interface Placed {
  readonly element: XmlElement;
  readonly holder: string | undefined;
}

/** Reports a menu's tags that are out of place, and the actions and menus that are named but declared nowhere. */
export function checkMenus(
  roots: readonly XmlElement[],
  isElement: (tag: string) => boolean,
  complain: Complain,
): void {
  const all: Placed[] = [];
  let hasNamedComponent = false;
  const visit = (element: XmlElement, holder: string | undefined): void => {
    const { tag } = element;
    if (isElement(tag)) all.push({ element, holder });
    else hasNamedComponent ||= element.attributes.some(({ name }) => name === "id");
    const inner = isElement(tag) ? tag : /^(if|else|each|let|provide|fragment)$/.test(tag) ? holder : undefined;
    for (const child of element.children) if ("tag" in child) visit(child, inner);
  };
  for (const root of roots) visit(root, undefined);

  /** Says what is wrong with a name. An id with a hole in it, or one that a component's tag gives, may be any name. */
  const lookUpAmong = (tag: string) => {
    const ids = all.flatMap(({ element }) =>
      element.tag === tag ? element.attributes.filter(({ name }) => name === "id") : [],
    );
    const names = ids.map(({ value }) => value);
    const known = new Set(names.map((name) => name.toLowerCase()));
    const isOpen = hasNamedComponent || names.some((name) => name.includes("{"));
    return (name: string) =>
      isOpen || known.has(name.toLowerCase())
        ? undefined
        : `there is no <${tag}> with the id ${name}${didYouMean(name, names)}`;
  };
  const [actionMistake, menuMistake] = [lookUpAmong("action"), lookUpAmong("menu")];

  for (const { element, holder } of all) {
    const { tag, at } = element;
    if (holder && holder !== "menu" && (tag === "menuitem" || tag === "separator")) {
      complain(`<${tag}> must be directly inside a <menu>`, at);
    } else if (CONTENTS.get(holder ?? "")?.includes(tag) === false) complain(`a <${holder}> cannot hold <${tag}>`, at);
    const [action, mark] = [literalOf(element, "action"), literalOf(element, "mark")];
    const mistake = action?.value && actionMistake(action.value);
    if (mistake) complain(`action: ${mistake}`, action.at);
    if (mark && !MARKS.includes(mark.value)) complain(`mark="${mark.value}": expected check or radio`, mark.at);
    for (const handler of element.attributes.filter(isHandler)) {
      for (const [, single, name = single ?? ""] of handler.value.matchAll(OPEN_MENU)) {
        if (menuMistake(name)) complain(`openMenu(): ${menuMistake(name)}`, handler.at);
      }
    }
  }
}
