import type { Element } from "../../layout/index.ts";

/**
 * Says which element each one is in terms that outlast an edit of the template, unlike its key, which is its position.
 * An element is known by its `id`. Without one it is, for instance, the second password box in the element above it.
 */
export function byIdentity(root: Element): Map<string, Element> {
  const elements = new Map([["", root]]);
  const counts = new Map<string, number>();
  const visit = (holder: Element, holderIdentity: string): void => {
    for (const element of holder.built) {
      if (!element.template || element.tag === "") continue;
      const kind = element.id
        ? `#${element.id}`
        : `${holderIdentity}/${element.tag} ${element.attributes.text("type")}`;
      const count = (counts.get(kind) ?? 0) + 1;
      counts.set(kind, count);
      elements.set(`${kind} ${count}`, element);
      visit(element, `${kind} ${count}`);
    }
  };
  visit(root, "");
  return elements;
}
