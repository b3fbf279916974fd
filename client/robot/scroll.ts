import type { Point } from "../../layout/shapes.ts";
import type { ClientTime } from "../deadline.ts";
import { isKind } from "./kinds.ts";
import type { RobotRequests } from "./robot-requests.ts";
import { addDetails, ancestorsOf, readScene, rootOf, subtreeOf, type UiNode } from "./ui-tree.ts";
import { gridIn, holdsPoint, visiblePart } from "./visibility.ts";

/** What a gesture needs: the game, the window to act in, and the time in which to wait. */
export interface GestureContext {
  readonly robot: RobotRequests;
  readonly window: string | undefined;
  readonly time: ClientTime;
}

/** A smooth move lasts at most 350 ms. It is checked this often, and no more times than this. */
const [GLIDE_CHECK_MS, MAX_GLIDE_CHECKS] = [20, 50];

export function verticalBarOf(box: UiNode): UiNode | undefined {
  return box.children.findLast((child) => isKind(child, "scrollbar") && child.visible && child.height > child.width);
}

/** Turns the wheel so as to bring an element to the middle of the box that hides it. False if nothing moved. */
export async function scrollTowards(context: GestureContext, element: UiNode, clipper: UiNode): Promise<boolean> {
  // A box whose own part is hidden cannot be given the wheel, so its own box is scrolled first.
  const outer = visiblePart(clipper).clippedBy;
  if (outer) return scrollTowards(context, clipper, outer);
  if (!clipper.parent) return false;
  const root = await readScene(context.robot, rootOf(element).name);
  const box =
    root && subtreeOf(root).find(({ name, x, y }) => name === clipper.name && x === clipper.x && y === clipper.y);
  if (!box || !(verticalBarOf(box) || isKind(box, "scroll"))) return false;
  const { top, bottom } = visiblePart(box);
  return turnWheel(context, box, element.y + element.height / 2 - (top + bottom) / 2);
}

/** Scrolls a box down by about that many canvas pixels, and waits until it stops. False if nothing moved. */
export async function turnWheel(
  { robot, window, time }: GestureContext,
  box: UiNode,
  distance: number,
): Promise<boolean> {
  const bar = verticalBarOf(box);
  const watched = [bar, ...subtreeOf(box).slice(1)].find((node) => node && !node.name.startsWith("_"));
  const readPlace = async (): Promise<string> => {
    await addDetails(robot, watched ? [watched] : []);
    return `${watched?.details?.scroll?.value} ${watched?.details?.globalRect.top}`;
  };
  const start = await readPlace();
  const { step, pageSize } = bar?.details?.scroll ?? {};
  // A delta of 100 moves a box by its bar's step, which is a third of its height unless it is a list.
  const stepPixels = bar && step && pageSize ? (step * bar.height) / pageSize : box.height / 3;
  const delta = -Math.round((100 * distance) / stepPixels);
  if (!delta) return false;
  await robot.request("mouse.wheel", { ...wheelSpot(box), delta, window });
  let [previous, place] = ["", await readPlace()];
  for (let checks = 0; place !== previous && checks < MAX_GLIDE_CHECKS; checks++) {
    await time.sleep(GLIDE_CHECK_MS);
    [previous, place] = [place, await readPlace()];
  }
  return place !== start;
}

/** A point of the box from which the wheel reaches it: a disabled element swallows the wheel, and an inner box takes it. */
function wheelSpot(box: UiNode): Point {
  const part = visiblePart(box);
  const inTheWay = subtreeOf(box).filter(
    (node) =>
      node !== box &&
      (!node.enabled || isKind(node, "scroll", "list", "scrollbar")) &&
      [node, ...ancestorsOf(node)].every(({ visible }) => visible),
  );
  const spots = gridIn(part, [0.5, 0.25, 0.75, 0.1, 0.9, 0]);
  const isFree = (spot: Point) => !inTheWay.some((node) => holdsPoint(node, spot));
  // The box's own bar passes the wheel on too, though twice over.
  return spots.find(isFree) ?? { x: part.right - 2, y: Math.floor((part.top + part.bottom) / 2) };
}
