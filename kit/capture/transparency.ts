import { isControl, isKind } from "../../client/robot/kinds.ts";
import type { UiNode } from "../../client/robot/ui-tree.ts";
import { holdsPoint } from "../../client/robot/visibility.ts";
import type { Point } from "../../layout/shapes.ts";
import type { Inventory } from "./inventory.ts";

/** The pointer has reached an element at a point, so whatever lies over that element there lets the pointer through. */
export function noticeTransparency(inventory: Inventory, under: UiNode, point: Point): void {
  const orderOf = (node: UiNode) => inventory.element(node.name)?.details?.order ?? 0;
  const pass = (node: UiNode) => {
    if (!node.visible || !holdsPoint(node, point) || isControl(node)) return;
    const kept = inventory.element(node.name);
    if (kept && !isKind(node, "image")) kept.takesPointer ??= false;
    node.children.forEach(pass);
  };
  under.children.forEach(pass);
  for (let branch = under; branch.parent; branch = branch.parent) {
    const order = orderOf(branch);
    if (order > 0) branch.parent.children.filter((sibling) => orderOf(sibling) > order).forEach(pass);
  }
  Object.assign(inventory.element(under.name) ?? {}, { takesPointer: true });
}
