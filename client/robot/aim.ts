import type { Point } from "../../layout/shapes.ts";
import { isMainWindow } from "../../protocol/robot/commands.ts";
import { sameName } from "../../protocol/text.ts";
import { Obstacle } from "../deadline.ts";
import { ClientError } from "../errors.ts";
import { type MouseButton, type RobotRequest, readResult, toRawRequest } from "./commands.ts";
import { isControl, isKind } from "./kinds.ts";
import { type Located, menuOpener } from "./locate.ts";
import type { InputState } from "./read-state.ts";
import type { Hit } from "./read-ui.ts";
import { type GestureContext, scrollTowards } from "./scroll.ts";
import { ancestorsOf, rootOf, type UiNode } from "./ui-tree.ts";
import { gridIn, visiblePart, whyClipped, whyNot, whyNotDrawn } from "./visibility.ts";

/** The pointer is on an element. */
export interface Aim {
  readonly node: UiNode;
  readonly state: InputState;
  /** The point, and what `ui.hittest` found there. That command sees only the main window. */
  readonly point: Point;
  readonly hit: Hit | undefined;
}

/** Fractions of a rectangle to try on each axis, the middle first. */
const SPOTS = [0.5, 0.25, 0.75, 0.04, 0.96];

/** Takes one step towards showing an element, by opening its menu or scrolling its box. Undefined once it is in view. */
export async function reveal(context: GestureContext, { node, scenes }: Located): Promise<Obstacle | undefined> {
  const opener = menuOpener(node);
  if (opener) {
    const aim = await aimAt(context, { node: opener, scenes });
    if (aim instanceof Obstacle) return new Obstacle(`it is in the menu of ${opener.name}, and ${aim.description}`);
    await press(context, aim);
    return new Obstacle(`it is in the menu of ${opener.name}, which is closed`);
  }
  const { clippedBy } = visiblePart(node);
  const undrawn = whyNotDrawn(node, scenes);
  if (undrawn || !clippedBy) return undrawn;
  checkWindow(context, { node, scenes });
  await scrollTowards(context, node, clippedBy);
  return whyClipped(clippedBy);
}

/**
 * Moves the pointer onto a part of the element that it can reach. `ui.hittest` picks the point without disturbing the
 * game, but only `under` tells where a press would go, as the hit test also stops at transparent elements.
 */
export async function aimAt(context: GestureContext, located: Located): Promise<Aim | Obstacle> {
  const { robot, window } = context;
  const { node } = located;
  const obstacle = (await reveal(context, located)) ?? whyNot("enabled", node);
  if (obstacle) return obstacle;
  const points = gridIn(visiblePart(node), SPOTS);
  const hits = isMainWindow(window) ? await robot.batch(points.map((point) => ["ui.hittest", point] as const)) : [];
  const direct = hits.findIndex((hit) => hit.name === node.name);
  // With no hit test to go by, the pointer itself tries the middle and then the two far corners.
  const tried = hits.length > 0 ? [Math.max(0, direct)] : [0, points.length - 1, points.length - 2];
  let first: Aim | undefined;
  for (const at of tried) {
    const point = points[at] ?? { x: node.x, y: node.y };
    const [state, hit] = await robot.batch([
      ["mouse.move", { ...point, window }],
      ["ui.hittest", point],
    ]);
    const aim = { node, point, state, hit: isMainWindow(window) ? hit : undefined };
    if (receives(node, aim.state.under)) return aim;
    first ??= aim;
  }
  checkWindow(context, located);
  return whatIsInTheWay(context, located, first);
}

/** Clicks where the pointer is. The game is checked in the same batch, and so in the frame before the press. */
export async function press({ robot, window }: GestureContext, aim: Aim, button?: MouseButton): Promise<InputState> {
  const { node, point, hit } = aim;
  const click = ["mouse.click", { button, window }] as const;
  const name = node.name.startsWith("_") ? rootOf(node).name : node.name;
  const requests: RobotRequest[] = [
    ["input.state", { window }],
    ["ui.hittest", point],
    ["ui.element", { name }],
    click,
  ];
  const [stateAnswer, hitAnswer, elementAnswer, clickAnswer] = await robot.sendBatch(requests.map(toRawRequest));
  const result = readResult(click, clickAnswer);
  const { under } = readResult(["input.state"], stateAnswer);
  const hitNow = readResult(["ui.hittest"], hitAnswer);
  const element = elementAnswer?.ok ? readResult(["ui.element"], elementAnswer) : undefined;
  const missed = (reason: string) => new ClientError(`the press did not reach it, as ${reason} just before`);
  if (!element) throw missed("it was removed");
  if (!element.visibleEffective) throw missed("it was hidden");
  if (!element.enabledEffective) throw missed("it was disabled");
  if (!receives(node, under)) throw missed(`${under ?? "nothing"} came under the pointer`);
  // `under` can be a frame old, while the hit test is fresh. A picture or a hint lets the pointer through.
  const isUndisturbed =
    !hit || [hit.name, node.name].includes(hitNow.name) || isKind({ class: hitNow.class ?? "" }, "image");
  if (!isUndisturbed) throw missed(`${hitNow.name ?? "nothing"} came under the pointer`);
  return result;
}

/** A picture on a control lets the pointer through to that control, which is what clicking the picture means. */
function receives(node: UiNode, under: string | undefined): boolean {
  if (under === node.name) return true;
  return !isControl(node) && ancestorsOf(node).some((above) => above.name === under && isControl(above));
}

/** Waiting never brings an element to another window, so this mistake is thrown at once. */
function checkWindow({ window }: GestureContext, { node, scenes }: Located): void {
  const scene = rootOf(node).name;
  const isInMain = scenes.some(({ name }) => sameName(name, scene));
  if (isInMain === isMainWindow(window)) return;
  if (isInMain) throw new ClientError(`it is in the main window, not in the window ${window}`);
  throw new ClientError(`it is in another window, in the scene ${scene}; say which window that is`);
}

async function whatIsInTheWay(
  context: GestureContext,
  { node, scenes }: Located,
  aim: Aim | undefined,
): Promise<Obstacle> {
  const { under, underClass } = aim?.state ?? {};
  const { modal, chain = [], name: hitName } = aim?.hit ?? {};
  const scene = rootOf(node).name;
  if (modal !== undefined && modal !== scene) return new Obstacle(`the modal ${modal} blocks it`);
  const zOrderOf = (name: string | undefined) => scenes.find((each) => sameName(each.name, name))?.zOrder ?? -Infinity;
  if (aim?.hit && zOrderOf(chain[0]) < zOrderOf(scene)) return new Obstacle(`its scene ${scene} is in a transition`);
  if (under === undefined) {
    return new Obstacle(
      `its scene ${scene} takes no input there: it is in a transition, behind a modal scene, or in another window`,
    );
  }
  const holder = ancestorsOf(node).find(({ name }) => name === under);
  if (!holder) return new Obstacle(`it is covered by ${under} [${underClass}]`);
  // A box also clips what lies in its padding, which no command reports.
  const box = ancestorsOf(node).find((above) => isKind(above, "scroll"));
  if (hitName !== node.name && box && (await scrollTowards(context, node, box))) return whyClipped(box);
  return aim?.hit && hitName !== node.name
    ? whyClipped(holder)
    : new Obstacle(`it lets the pointer through to ${under}`);
}
