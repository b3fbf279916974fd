import { isKind } from "../robot/kinds.ts";
import type { UiNode } from "../robot/ui-tree.ts";

/** The bar that scrolls a box or a list: its last child, which the engine frees from the box's clipping. */
export function linkedBarOf(box: UiNode): UiNode | undefined {
  const bar = box.children.at(-1);
  const isLinked =
    bar?.name.endsWith("_scroll") || (bar?.details?.parentClip === false && bar.details.scroll?.horizontal === false);
  return isLinked && isKind(bar, "scrollbar") ? bar : undefined;
}

/** How far a box's children are scrolled up, in canvas pixels. If its bar cannot be asked, its top child tells. */
export function scrollOf(box: UiNode): number {
  const bar = linkedBarOf(box);
  if (!bar?.visible) return 0;
  const { value = 0, pageSize } = bar.details?.scroll ?? {};
  if (pageSize) return Math.round((value * bar.height) / pageSize);
  return box.children.reduce((most, { y, visible }) => (visible ? Math.max(most, bar.y - y) : most), 0);
}
