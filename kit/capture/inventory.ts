import { linkedBarOf, scrollOf } from "../../client/capture/scrolling.ts";
import { isAnonymous, isKind } from "../../client/robot/kinds.ts";
import { nodesOf, subtreeOf, type UiNode } from "../../client/robot/ui-tree.ts";
import { type SceneWithUi, shownScenes } from "../../client/robot/view.ts";
import { type FieldValue, presenceVariable } from "../../engine/reactions/reactions.ts";
import { groupBy } from "../../protocol/maps.ts";
import { sameName } from "../../protocol/text.ts";
import type { FieldValues, RecordedNode, RecordedScene, Recording } from "./recording.ts";

/** The fields of a fake that has just been started from the recording's templates. */
export function initialFields({ scenes }: Recording): Map<string, FieldValue> {
  const fields = new Map<string, FieldValue>([["screen", screenOf(scenes.filter(({ window }) => !window))]]);
  for (const scene of scenes) addInitialFields(scene, fields);
  return fields;
}

/** The full-screen scene that is on top. In a switch, the new one goes above the old at once. */
export function screenOf(scenes: readonly SceneWithUi[]): string {
  return shownScenes(scenes).find(({ fullscreen }) => fullscreen)?.name ?? "";
}

function addInitialFields({ name, status, root, window }: RecordedScene, fields: Map<string, FieldValue>): void {
  fields.set(`${name}.shown`, status === "active");
  if (window) fields.set(`${name}.open`, window.isOpenAtFirst);
  for (const parent of nodesOf([{ root }])) {
    const scrolled = scrollOf(parent);
    for (const child of parent.children.filter(hasFields)) {
      addElementFields(child, fields);
      fields.set(`${child.name}.rect`, rectOf(child, scrolled));
    }
  }
}

function addElementFields(node: RecordedNode, fields: Map<string, FieldValue>): void {
  const own = Object.assign(listedFields(node), { exists: node.presence?.atFirst ?? true });
  for (const [field, value] of Object.entries(own)) fields.set(`${node.name}.${field}`, value);
}

/** A root follows its scene, a menu's panel and a box's own bar are run by their widgets, and `_` names cannot be used. */
function hasFields(node: UiNode): boolean {
  return (
    node.parent !== undefined &&
    !node.name.startsWith("_") &&
    !isKind(node, "menu") &&
    linkedBarOf(node.parent) !== node
  );
}

function listedFields({ caption, visible, enabled, details }: UiNode): FieldValues {
  return { caption, visible, enabled, ...(details?.scroll && { value: details.scroll.value }) };
}

/** From the parent's outer corner, as it would be with the parent not scrolled. */
function rectOf({ x, y, width, height, parent }: UiNode, scrolled: number): string {
  return [x - (parent?.x ?? 0), y - (parent?.y ?? 0) + scrolled, width, height].join();
}

/** Scrolling rounds differently from one place to the next, and a label's size only follows its caption. */
function isSameRect(a: string, b: string, node: UiNode): boolean {
  const [first, second] = [a, b].map((rect) => rect.split(",").slice(0, isKind(node, "label") ? 2 : 4));
  return first?.every((side, at) => Math.abs(Number(side) - Number(second?.[at])) <= 1) === true;
}

interface Walk {
  readonly changes: FieldValues;
  readonly met: Set<RecordedNode>;
  /** Whether the scene is seen for the first time, so that nothing in it is news. */
  readonly isFirstSight: boolean;
}

/** Every scene and element that has been seen, each as it was at first, and the values that their fields have now. */
export class Inventory {
  readonly current: Map<string, FieldValue>;
  /** The names, in the game, of the elements that `ui.element` has yet to be asked about. */
  readonly undescribed = new Set<string>();
  readonly #recording: Recording;
  readonly #byName = new Map<string, RecordedNode>();
  /** A generated name changes whenever its element is made again, so the game's names are mapped to the first ones. */
  readonly #byLiveName = new Map<string, RecordedNode>();
  /** Most elements are the same from one look to the next, and comparing with this is cheaper than with their fields. */
  readonly #lastNoted = new Map<
    RecordedNode,
    { live: Pick<UiNode, "caption" | "visible" | "enabled">; rect: string | undefined }
  >();

  constructor(recording: Recording) {
    this.#recording = recording;
    this.current = initialFields(recording);
    for (const node of nodesOf(recording.scenes)) this.#byName.set(node.name.toLowerCase(), node);
  }

  scene(name: string): RecordedScene | undefined {
    return this.#recording.scenes.find((scene) => sameName(scene.name, name));
  }

  /** An element, by the name that it has in the game now. */
  element(name: string | undefined): RecordedNode | undefined {
    return this.#byLiveName.get(name?.toLowerCase() ?? "");
  }

  /** Notes a field's value in `changes`, if it is new. */
  note(changes: FieldValues, field: string, value: FieldValue): void {
    if (this.current.get(field) === value) return;
    this.current.set(field, value);
    changes[field] = value;
  }

  /** Adds what is new in a scene, and notes the fields of its elements. `extra` is for a scene that is new itself. */
  absorb(live: SceneWithUi, changes: FieldValues, extra: Partial<RecordedScene> = {}): RecordedScene {
    const known = this.scene(live.name);
    const scene = known ?? { ...live, ...extra, root: live.root && { ...live.root, parent: undefined, children: [] } };
    if (!known) {
      this.#recording.scenes.push(scene);
      addInitialFields(scene, this.current);
    }
    if (!live.root || !scene.root) return scene;
    const walk = { changes, met: new Set<RecordedNode>(), isFirstSight: !known };
    this.#visit(live.root, scene.root, live.root.visible, !known, walk);
    for (const node of walk.met) {
      for (const child of node.children) if (hasFields(child)) this.#notePresence(child, walk.met.has(child), changes);
    }
    return scene;
  }

  #notePresence(node: RecordedNode, exists: boolean, changes: FieldValues): void {
    if (!exists) node.presence ??= { variable: presenceVariable(node.name), atFirst: true };
    if (node.presence) this.note(changes, `${node.name}.exists`, exists);
  }

  #visit(live: UiNode, kept: RecordedNode, isDrawn: boolean, isNew: boolean, walk: Walk): void {
    walk.met.add(kept);
    if (!live.name.startsWith("_")) this.#byLiveName.set(live.name.toLowerCase(), kept);
    const pairs = this.#pairChildren(live, kept, isNew);
    for (const [from, to] of [[live, kept], ...pairs] as const) {
      to.details ??= from.details;
      if (!to.details && !from.name.startsWith("_")) this.undescribed.add(from.name);
    }
    const bar = linkedBarOf(live);
    const isScrollKnown = !bar?.visible || bar.details !== undefined || bar.name.startsWith("_");
    const [scrolled, keptScrolled] = [scrollOf(live), scrollOf(kept)];
    for (const [child, twin, isChildNew] of pairs) {
      const isChildDrawn = isDrawn && child.visible && isScrollKnown;
      const isPlaced = isChildDrawn && child.width > 0 && child.height > 0 && twin.parent === kept;
      const rect = rectOf(child, child === bar ? 0 : scrolled);
      if (twin.isUnplaced && twin.parent === kept) {
        const y = kept.y + child.y - live.y + (child === bar ? 0 : scrolled - keptScrolled);
        Object.assign(twin, {
          x: kept.x + child.x - live.x,
          y,
          width: child.width,
          height: child.height,
          isUnplaced: !isPlaced || undefined,
        });
        this.current.set(`${twin.name}.rect`, rect);
      }
      if (hasFields(child)) this.#noteFields(child, twin, isPlaced ? rect : undefined, isChildNew, walk);
      this.#visit(child, twin, isChildDrawn, isChildNew, walk);
    }
  }

  #noteFields(
    live: UiNode,
    kept: RecordedNode,
    rect: string | undefined,
    isNew: boolean,
    { changes, isFirstSight }: Walk,
  ): void {
    const last = this.#lastNoted.get(kept);
    const { caption, visible, enabled } = last?.live ?? {};
    const isAsNoted =
      caption === live.caption && visible === live.visible && enabled === live.enabled && last?.rect === rect;
    if (isAsNoted && !live.details?.scroll) return;
    this.#lastNoted.set(kept, { live: { caption: live.caption, visible: live.visible, enabled: live.enabled }, rect });
    const { name } = kept;
    if (isNew) addElementFields(kept, this.current);
    // What a new element says may come from something that the client typed, which is found out only later.
    if (isNew && !isFirstSight && live.caption) changes[`${name}.caption`] = live.caption;
    if (kept.details?.scroll && !this.current.has(`${name}.value`))
      this.current.set(`${name}.value`, kept.details.scroll.value);
    for (const [field, value] of Object.entries(listedFields(live))) this.note(changes, `${name}.${field}`, value);
    const known = String(this.current.get(`${name}.rect`));
    const isInMenu = isKind(live, "menuitem", "separator", "heading");
    if (rect && rect !== known && !isInMenu && !isSameRect(known, rect, live)) this.note(changes, `${name}.rect`, rect);
  }

  /** Finds each child among those kept, and adds those that are new. */
  #pairChildren(live: UiNode, kept: RecordedNode, isNew: boolean): [UiNode, RecordedNode, boolean][] {
    // A hint, and a combo box's list while it is open, are put last in the root by the engine itself.
    const children = live.children.filter(({ name }) => live.parent || (name !== "_hint" && name !== "_UIFrame"));
    const twins = this.#twinsOf(children, kept);
    const waiting: RecordedNode[] = [];
    const addedBefore = new Map<RecordedNode, RecordedNode[]>();
    const pairs = children.flatMap((child, at): [UiNode, RecordedNode, boolean][] => {
      const twin = twins[at];
      if (twin?.parent === kept && waiting.length > 0) addedBefore.set(twin, waiting.splice(0));
      if (twin) return [[child, twin, false]];
      if (child.name.startsWith("_") && !isNew) return [];
      const added = this.#keep(child, kept, isNew);
      waiting.push(added);
      return [[child, added, true]];
    });
    if (addedBefore.size + waiting.length > 0) {
      const all = [
        ...kept.children.splice(0).flatMap((child) => [...(addedBefore.get(child) ?? []), child]),
        ...waiting,
      ];
      for (const child of all) kept.children.push(child);
    }
    return pairs;
  }

  /** An anonymous element is known by a named one that it holds, or else by its class and its place among the rest. */
  #twinsOf(children: readonly UiNode[], kept: RecordedNode): (RecordedNode | undefined)[] {
    const holdsName = (node: UiNode) => subtreeOf(node).some((each) => !isAnonymous(each));
    const twins = children.map((child) => {
      if (!isAnonymous(child)) return this.#byName.get(child.name.toLowerCase());
      const named = subtreeOf(child).find((each) => !isAnonymous(each) && this.#byName.has(each.name.toLowerCase()));
      let holder = this.#byName.get(named?.name.toLowerCase() ?? "");
      while (holder && holder.parent !== kept) holder = holder.parent;
      return holder && isAnonymous(holder) ? holder : undefined;
    });
    if (twins.every(Boolean)) return twins;
    const taken = new Set(twins);
    const untaken = kept.children.filter((each) => isAnonymous(each) && !taken.has(each));
    const left = groupBy(untaken.reverse(), (each) => each.class);
    return children.map((child, at) => {
      const candidates = twins[at] || !isAnonymous(child) ? [] : (left.get(child.class) ?? []);
      const next = candidates.at(-1);
      return next && !(holdsName(child) && holdsName(next)) ? candidates.pop() : twins[at];
    });
  }

  #keep(live: UiNode, parent: RecordedNode, cameWithParent: boolean): RecordedNode {
    let { name } = live;
    // A game that was started again may have given this generated name to another element.
    while (!name.startsWith("_") && this.#byName.has(name.toLowerCase())) name += "0";
    const presence = cameWithParent ? {} : { presence: { variable: presenceVariable(name), atFirst: false } };
    const node: RecordedNode = Object.assign({}, live, { name, parent, children: [], isUnplaced: true }, presence);
    this.#byName.set(name.toLowerCase(), node);
    return node;
  }
}
