import { writeChange } from "../drive/outline.ts";
import { isAnonymous, isKind } from "../robot/kinds.ts";
import { pairNodes } from "../robot/pair-nodes.ts";
import { ancestorsOf, nodeFrom, subtreeOf, type UiNode } from "../robot/ui-tree.ts";
import type { SceneWithUi } from "../robot/view.ts";

/** How a game's scenes differ from a fake's, a line each. A change is written from the fake's value to the game's. */
export function driftBetween(
  fake: readonly SceneWithUi[],
  game: readonly SceneWithUi[],
  withGeometry: boolean,
): string[] {
  const unmatched = new Map(fake.map((scene) => [scene.name.toLowerCase(), scene]));
  const lines = game.flatMap((scene) => {
    const twin = unmatched.get(scene.name.toLowerCase());
    unmatched.delete(scene.name.toLowerCase());
    return twin ? sceneDrift(twin, scene, withGeometry) : `+ scene ${scene.name} is new in the game`;
  });
  return [...lines, ...Array.from(unmatched.values(), ({ name }) => `- scene ${name} is gone from the game`)];
}

function sceneDrift(fake: SceneWithUi, game: SceneWithUi, withGeometry: boolean): string[] {
  const describe = (scene: SceneWithUi) => ({
    class: scene.class,
    status: scene.status,
    fullscreen: scene.fullscreen,
    ui: !!scene.root,
  });
  const lines = changedFields(`scene ${game.name}`, describe(fake), describe(game));
  if (!fake.root || !game.root) return lines;
  const [fakeRoot, gameRoot] = [lasting(fake.root), lasting(game.root)];
  const pairs = pairNodes(fakeRoot, gameRoot);
  const paired = new Set(pairs.values());
  const label = (node: UiNode) => `${game.name}: ${labelOf(node)}`;
  for (const node of subtreeOf(gameRoot)) {
    const twin = pairs.get(node);
    if (!twin) lines.push(`+ ${label(node)} is new in the game`);
    else {
      const hasMoved = node.parent && pairs.get(node.parent) !== twin.parent;
      lines.push(
        ...changedFields(label(twin), fieldsOf(twin, withGeometry, hasMoved), fieldsOf(node, withGeometry, hasMoved)),
      );
    }
  }
  for (const node of subtreeOf(fakeRoot)) if (!paired.has(node)) lines.push(`- ${label(node)} is gone from the game`);
  return lines;
}

/** A copy without hints and combo boxes' pop-ups, which come and go with the pointer and differ between dialects. */
function lasting(node: UiNode, parent?: UiNode): UiNode {
  const copy = nodeFrom(node, parent);
  for (const child of node.children) {
    if (child.name !== "_hint" && child.name !== "_UIFrame") copy.children.push(lasting(child, copy));
  }
  return copy;
}

function labelOf(node: UiNode): string {
  if (!isAnonymous(node) || !node.parent) return node.name;
  return `${node.class}${node.caption && ` ${JSON.stringify(node.caption)}`} in ${labelOf(node.parent)}`;
}

/** A field that is undefined on either side is not compared. */
type Fields = Record<string, string | boolean | undefined>;

/** A root's flags only repeat its scene's status, and a menu's panel is visible and moved only while it is open. */
function fieldsOf(node: UiNode, withGeometry: boolean, hasMoved: boolean | undefined): Fields {
  const isFixed = node.parent !== undefined && !isKind(node, "menu");
  // A hidden element's rectangle is wherever it was left, which a person never sees.
  const isPlaced = [node, ...ancestorsOf(node)].every(({ visible, parent }) => visible || !parent);
  return {
    class: node.class,
    caption: node.caption.replaceAll("\n", " "),
    visible: isFixed && node.visible,
    enabled: isFixed && node.enabled,
    parent: isFixed && hasMoved && node.parent && labelOf(node.parent),
    rectangle: withGeometry && isPlaced ? `${node.x},${node.y} ${node.width}x${node.height}` : undefined,
  };
}

function changedFields(subject: string, fake: Fields, game: Fields): string[] {
  const changed = Object.keys(game).filter(
    (field) => fake[field] !== game[field] && ![fake[field], game[field]].includes(undefined),
  );
  return changed.map((field) => {
    const [was, now] = [String(fake[field]), String(game[field])];
    return `~ ${subject}: ${field} ${field === "caption" ? writeChange(was, now) : `${was} -> ${now}`}`;
  });
}
