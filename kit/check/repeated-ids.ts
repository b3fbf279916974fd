import { locate, type Place } from "../../layout/index.ts";
import type { Complain } from "../../layout/problem.ts";
import type { XmlAttribute } from "../../layout/template/markup.ts";
import type { XmlElement } from "../../layout/template/xml.ts";
import { literalOf } from "./unknown-names.ts";

/** Where a tag stands among the `<if>`, `<else>` and `<each>` tags around it. */
interface Standing {
  /** A number for each condition that must hold for the tag to be built, from the outermost. The first is 0. */
  readonly conditions: readonly number[];
  /** Whether an `<each>` builds it for every item. */
  readonly looped: boolean;
}

/** The `id` of these tags names no element. */
const NOT_ELEMENTS = ["let", "provide", "action"];

const ALWAYS: Standing = { conditions: [0], looped: false };

/**
 * Reports an id that two elements are sure to have at once. Two under different conditions may never meet, and pass.
 * With `templateOf`, the ids are an app's names: components are followed, case is ignored and `_name` may repeat.
 */
export function findRepeatedIds(
  roots: readonly XmlElement[],
  complain: Complain,
  templateOf?: (component: string) => XmlElement | undefined,
): void {
  /** Where each id was first given, by condition and id: directly under the condition, and at any depth under it. */
  const givenAt = new Map<string, Place>();
  const givenUnder = new Map<string, Place>();
  const uses = new Map<XmlElement, number>();
  let conditionCount = 0;
  for (const root of roots) visit(root, ALWAYS, templateOf !== undefined);

  function visit(element: XmlElement, outer: Standing, renamed: boolean): void {
    const { tag, attributes, children } = element;
    // ludic drops a hidden element, while Apus keeps it, with its name.
    const isCondition =
      tag === "if" || tag === "else" || (!templateOf && attributes.some(({ name }) => name === "hidden"));
    const standing = {
      conditions: isCondition || tag === "each" ? [...outer.conditions, ++conditionCount] : outer.conditions,
      looped: tag === "each" || (outer.looped && !isCondition),
    };
    const id = renamed || NOT_ELEMENTS.includes(tag) ? undefined : literalOf(element, "id");
    if (id?.value && !(templateOf && id.value.startsWith("_"))) claim(id, standing);

    const template = templateOf?.(tag);
    // A second use of a component shows all that further ones would.
    if (template && (uses.get(template) ?? 0) < 2) {
      uses.set(template, (uses.get(template) ?? 0) + 1);
      visit(
        template,
        standing,
        attributes.some(({ name }) => name === "id"),
      );
    }
    for (const child of children) if ("tag" in child) visit(child, standing, false);
  }

  function claim({ value, at }: XmlAttribute, { conditions, looped }: Standing): void {
    const keys = conditions.map((condition) => `${condition} ${templateOf ? value.toLowerCase() : value}`);
    const own = keys.at(-1) ?? "";
    const earlier = givenUnder.get(own) ?? keys.map((key) => givenAt.get(key)).find(Boolean);
    if (looped) complain(`id="${value}" is repeated for each item of an <each>; put a hole in it`, at);
    else if (earlier === at) complain(`id="${value}" is repeated, since this template is used more than once`, at);
    else if (earlier) {
      const { file, line } = locate(earlier);
      complain(
        `id="${value}" is repeated: it is also on line ${line}${file === at.source.file ? "" : ` of ${file}`}`,
        at,
      );
    }
    if (!givenAt.has(own)) givenAt.set(own, at);
    for (const key of keys) if (!givenUnder.has(key)) givenUnder.set(key, at);
  }
}
