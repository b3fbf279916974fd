import { roundToEven } from "../../protocol/robot/numbers.ts";
import { ClientError } from "../errors.ts";
import { type Aim, press } from "./aim.ts";
import type { InputState } from "./read-state.ts";
import type { ScrollState } from "./read-ui.ts";
import { type GestureContext, turnWheel } from "./scroll.ts";
import { addDetails, readScene, rootOf, subtreeOf } from "./ui-tree.ts";
import { visiblePart } from "./visibility.ts";

export const USUAL_LINE_HEIGHT = 20;
const MAX_LINE_HEIGHT = 200;

/** No command reads a combo box's items, so the arrow keys walk through them: up to the first, and then down. */
export async function chooseItem(context: GestureContext, aim: Aim, wanted: string): Promise<InputState> {
  const { robot, window } = context;
  const { name, caption: original } = aim.node;
  if (original === wanted) return aim.state;
  await press(context, aim);
  // An open combo box has lent its pop-up to the scene's root. Closing that leaves the focus on the combo box.
  if ((await robot.element(name)).childCount === 0) await robot.request("key.tap", { key: "Escape", window });

  let current = original;
  let state = aim.state;
  /** Gives the items that it came to, up to `goal` or the end. Two neighbours may be alike, so the end is tried twice. */
  const walk = async (key: string, goal: string): Promise<string[]> => {
    const met = [current];
    for (let unchanged = 0; current !== goal && unchanged < 2; ) {
      const [tapped, { caption }] = await robot.batch([
        ["key.tap", { key, window }],
        ["ui.element", { name }],
      ]);
      if (tapped.focus !== name && caption !== goal)
        throw new ClientError(`it lost the focus at the item "${caption}"`);
      unchanged = caption === current ? unchanged + 1 : 0;
      if (unchanged === 0) met.push(caption);
      [current, state] = [caption, tapped];
    }
    return met;
  };
  await walk("Up", wanted);
  const items = await walk("Down", wanted);
  if (current === wanted) return state;
  await walk("Up", original);
  throw new ClientError(`it has no such item; its items are ${items.map((item) => JSON.stringify(item)).join(", ")}`);
}

/** No command reports a list's line height, so this is the one nearest to the usual that gives its bar's numbers. */
export function lineHeightOf({ max, pageSize, step }: ScrollState): number {
  const fitting = Array.from({ length: MAX_LINE_HEIGHT }, (_, at) => at + 1).filter(
    (height) => max % height === 0 && height * Math.floor(roundToEven(pageSize / 2) / height) === step,
  );
  return (
    fitting.sort((a, b) => Math.abs(a - USUAL_LINE_HEIGHT) - Math.abs(b - USUAL_LINE_HEIGHT))[0] ?? USUAL_LINE_HEIGHT
  );
}

/** Clicks a list's line by its number, from 1, scrolling to it if need be. */
export async function chooseLine(
  context: GestureContext,
  aim: Aim,
  option: string,
  lineHeight?: number,
): Promise<InputState> {
  const { robot, window } = context;
  const root = await readScene(robot, rootOf(aim.node).name);
  const list = root && subtreeOf(root).find(({ name }) => name === aim.node.name);
  const bar = list?.children.at(-1);
  await addDetails(robot, bar ? [bar] : []);
  const scroll = bar?.details?.scroll;
  if (!list || !bar || !scroll)
    throw new ClientError("it has no scroll bar with a name, so its lines cannot be counted");
  const height = lineHeight ?? lineHeightOf(scroll);
  const count = Math.round(scroll.max / height);
  if (!/^[1-9]\d*$/.test(option) || Number(option) > count) {
    throw new ClientError(`no command reads a list's lines, so give the number of one, from 1 to ${count}`);
  }
  const scale = bar.height / scroll.pageSize;
  const middle = () =>
    Math.floor(list.y + ((Number(option) - 0.5) * height - (bar.details?.scroll?.value ?? 0)) * scale);
  const { top, bottom } = visiblePart(list);
  const isInView = () => middle() >= top && middle() < bottom;
  if (!isInView()) await turnWheel(context, list, middle() - (top + bottom) / 2);
  if (!isInView()) throw new ClientError("the wheel did not bring that line into view");
  const point = { x: aim.point.x, y: middle() };
  // A list learns which line is under the pointer only from a move.
  await robot.request("mouse.move", { x: point.x - 1, y: point.y, window });
  return press(context, {
    ...aim,
    point,
    hit: undefined,
    state: await robot.request("mouse.move", { ...point, window }),
  });
}
