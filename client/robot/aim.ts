import type { Edges, Point } from "../../layout/shapes.ts";
import { Obstacle } from "../deadline.ts";
import type { InputState } from "./read-state.ts";
import type { Hit, UiElement } from "./read-ui.ts";
import { type RobotRequests, unlessRefused } from "./robot-requests.ts";

/** Fractions of a rectangle to try on each axis, the middle first. */
const SPOTS = [0.5, 0.25, 0.75, 0.04, 0.96];

/** Finds an element that a person could use now, or says what stops them. */
export async function findUsable(robot: RobotRequests, name: string): Promise<UiElement | Obstacle> {
  const element = await unlessRefused(robot.request("ui.element", { name, hierarchy: true }), "element not found");
  if (!element) return new Obstacle("there is no element of that name");
  if (!element.visibleEffective) return blame(element, "visible", "hidden");
  if (!element.enabledEffective) return blame(element, "enabled", "disabled");
  const { left, top, right, bottom } = element.globalRect;
  return right > left && bottom > top ? element : new Obstacle(`its size is ${right - left}x${bottom - top}`);
}

function blame(element: UiElement, flag: "visible" | "enabled", state: string): Obstacle {
  const culprit = element.ancestors.findLast((ancestor) => !ancestor[flag]);
  if (!culprit) return new Obstacle(`it is ${state}`);
  if (culprit.parent === undefined) return new Obstacle(`it is ${state}, as its scene ${culprit.name} is not active`);
  return new Obstacle(`it is inside ${culprit.name}, which is ${state}`);
}

/**
 * Moves the pointer onto a part of the element that it can reach. `ui.hittest` picks the point without disturbing the
 * game, but only `under` tells where a press would go: the hit test also stops at transparent elements.
 */
export async function pointAt(
  robot: RobotRequests,
  element: UiElement,
  window: string | undefined,
): Promise<InputState | Obstacle> {
  const points = spotsIn(element.globalRect);
  const hits = await robot.batch(points.map((point) => ["ui.hittest", point] as const));
  const direct = hits.findIndex((hit) => hit.name === element.name);
  const best = Math.max(0, direct);
  const state = await robot.request("mouse.move", { x: 0, y: 0, ...points[best], window });
  // A picture lets the pointer through to what holds it, and that is what clicking the picture means.
  const throughIt = direct >= 0 && element.ancestors.some(({ name }) => name === state.under);
  return state.under === element.name || throughIt ? state : whatCovers(element, state, hits[best]);
}

function spotsIn({ left, top, right, bottom }: Edges): Point[] {
  const along = (start: number, end: number): number[] => [
    ...new Set(SPOTS.map((spot) => Math.floor(start + (end - start) * spot))),
  ];
  return along(top, bottom).flatMap((y) => along(left, right).map((x) => ({ x, y })));
}

function whatCovers(element: UiElement, { position, under, underClass }: InputState, hit: Hit | undefined): Obstacle {
  const scene = (element.ancestors.at(-1) ?? element).name;
  if (!position) return new Obstacle("it is outside the canvas");
  if (hit?.modal !== undefined && hit.modal !== scene) return new Obstacle(`the modal ${hit.modal} blocks it`);
  if (under === undefined) {
    return new Obstacle(`its scene ${scene} takes no input there (it is changing, or is in another window)`);
  }
  if (element.ancestors.some(({ name }) => name === under))
    return new Obstacle("it is clipped or scrolled out of view");
  return new Obstacle(`it is covered by ${under} [${underClass}]`);
}
