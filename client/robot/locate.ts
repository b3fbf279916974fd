import { didYouMean } from "../../protocol/nearest.ts";
import { isMainWindow } from "../../protocol/robot/commands.ts";
import { sameName } from "../../protocol/text.ts";
import { Obstacle } from "../deadline.ts";
import { ClientError } from "../errors.ts";
import { readResult } from "./commands.ts";
import { isKind, kindOf, shownCaption } from "./kinds.ts";
import type { SceneInfo } from "./read-state.ts";
import type { RobotRequests } from "./robot-requests.ts";
import { ancestorsOf, nodeOf, nodesOf, rootOf, type UiNode } from "./ui-tree.ts";
import { shownScenes, type View, ViewReader } from "./view.ts";
import { firstWithout, whyNotDrawn } from "./visibility.ts";

/**
 * An element: by its name, or by the caption of one that a person could reach now. Given both, the name is used if its
 * element is on show or nothing has the caption.
 */
export type ElementTarget = string | CaptionTarget;

interface CaptionTarget {
  readonly caption: string;
  readonly name?: string;
  /** Only this element's descendants match the caption. */
  readonly inside?: string;
  /** Only the lines of an open menu match the caption. */
  readonly inMenu?: boolean;
}

export interface Located {
  readonly node: UiNode;
  /** The scenes of the main window. */
  readonly scenes: readonly SceneInfo[];
}

const NO_SUCH_ELEMENT = "there is no element of that name";
const NO_SUCH_CAPTION = "nothing that can be reached has that caption";
const MAX_MATCHES_LISTED = 10;

export function describeTarget(target: ElementTarget): string {
  if (typeof target !== "string" && typeof target?.caption !== "string") {
    throw new ClientError(`a target is a name or { caption: "…" }, not ${JSON.stringify(target)}`);
  }
  return typeof target === "string" ? target : (target.name ?? JSON.stringify(target.caption));
}

export async function locate(
  robot: RobotRequests,
  target: ElementTarget,
  window: string | undefined,
): Promise<Located | Obstacle> {
  if (typeof target === "string") return (await locateByName(robot, target)) ?? new Obstacle(NO_SUCH_ELEMENT);
  const view = await new ViewReader(robot, window).read();
  const matches = matchesOf(view, target);
  const [node] = matches;
  if (matches.length > 1) {
    if (view.isChanging) return new Obstacle("the scenes are still changing");
    const listed = matches
      .slice(0, MAX_MATCHES_LISTED)
      .map((each) => `${kindOf(each)} ${each.name} in ${each.parent?.name}`);
    const more = matches.length > listed.length ? ", and others" : "";
    throw new ClientError(
      `${matches.length} elements have that caption; name one of them: ${listed.join(", ")}${more}`,
    );
  }
  if (node?.name.startsWith("_")) return { node, scenes: isMainWindow(window) ? view.scenes : [] };
  const name = node?.name ?? target.name;
  const located = name?.trim() ? await locateByName(robot, name) : undefined;
  const missing = target.inMenu ? "no menu that is open has such a line" : NO_SUCH_CAPTION;
  return located ?? new Obstacle(target.name ? `${NO_SUCH_ELEMENT}, and ${missing}` : missing);
}

async function locateByName(robot: RobotRequests, name: string): Promise<Located | undefined> {
  const [element, scenes] = await robot.sendBatch([["ui.element", { NAME: name, HIERARCHY: true }], ["scenes"]]);
  if (element?.message.startsWith("element not found")) return undefined;
  const node = nodeOf(readResult(["ui.element", { name }], element));
  return { node, scenes: scenes?.ok ? readResult(["scenes"], scenes) : [] };
}

/** The elements of a view that a target with a caption could mean. */
export function matchesOf(view: View, { caption, name, inside, inMenu }: CaptionTarget): UiNode[] {
  const named = name === undefined ? undefined : nodesOf(view.scenes).find((node) => sameName(node.name, name));
  // A scene is often named as the button that leads to it is captioned, and then the button is meant.
  if (named?.parent && !whyNotDrawn(named, view.scenes)) return [named];
  const shown = nodesOf(shownScenes(view.scenes)).filter(
    (node) =>
      node.caption !== "" &&
      shownCaption(node) === caption &&
      (!inMenu || (isKind(node, "menuitem") && node.parent?.visible)) &&
      (inside === undefined || ancestorsOf(node).some((above) => sameName(above.name, inside))),
  );
  const captioned = shown.filter((node) => view.modal === undefined || sameName(rootOf(node).name, view.modal));
  const drawn = captioned.filter((node) => !whyNotDrawn(node, view.scenes));
  const enabled = drawn.filter((node) => !firstWithout("enabled", node));
  const inMenus = captioned.filter((node) => node.visible && menuOpener(node));
  // The last resorts cannot be reached, but they give a wait its true reason.
  const blocked = shown.filter((node) => !whyNotDrawn(node, view.scenes)).slice(0, 1);
  return [enabled, drawn, inMenus, blocked].find(({ length }) => length > 0) ?? (named ? [named] : []);
}

/** If the element is hidden because its menu is closed, the heading or the line that opens that menu. */
export function menuOpener(node: UiNode): UiNode | undefined {
  const closed = firstWithout("visible", node);
  return isKind(closed, "menu") && isKind(closed?.parent, "heading", "menuitem") ? closed?.parent : undefined;
}

/** The end of a message about a target that was not found: the name or the caption that was probably meant. */
export function suggestionFor(view: View, target: ElementTarget): string {
  const { name, caption } = typeof target === "string" ? { name: target, caption: undefined } : target;
  const shown = nodesOf(shownScenes(view.scenes)).filter((node) => node.caption && !firstWithout("visible", node));
  const captions = shown.map(shownCaption);
  const captioned = caption === undefined ? shown.find((node) => shownCaption(node) === name) : undefined;
  if (captioned) return `; that is the caption of ${captioned.name}`;
  const names = name === undefined ? [] : nodesOf(view.scenes).map((node) => node.name);
  return didYouMean(name ?? caption ?? "", [...(caption === undefined ? [] : captions), ...names]);
}

export function isNotFound(message: string): boolean {
  return message.endsWith(NO_SUCH_ELEMENT) || message.endsWith(NO_SUCH_CAPTION);
}
