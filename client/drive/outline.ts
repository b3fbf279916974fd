import { excerpt } from "../errors.ts";
import { pairNodes } from "../robot/pair-nodes.ts";
import type { SeenElement, SeenScene, Sight } from "./sight.ts";

/** A line of what `drive` prints: a scene, an element, the focus, or how many lines are left out. */
export interface OutlineLine extends Partial<Omit<SeenElement, "kind">> {
  readonly change?: "added" | "removed" | "changed";
  readonly kind: SeenElement["kind"] | "scene" | "focus" | "more";
  /** The caption before a change. */
  readonly was?: string | undefined;
  readonly count?: number;
}

/** Of the siblings that are alike in kind and name, but for their digits, only this many are listed. */
const MAX_ALIKE = 12;
/** About how much text a look and a list of changes may take. */
const [LOOK_CHARACTERS, CHANGES_CHARACTERS] = [6000, 1600];

export function outlineOf({ scenes, focus }: Sight): OutlineLine[] {
  const share = LOOK_CHARACTERS / scenes.length;
  const lines = scenes.flatMap((scene) => cutToLength(share, sceneLines(scene)));
  return focus === undefined ? lines : [...lines, { kind: "focus", name: focus }];
}

/** What came, went and changed between two sights. A scene that came is outlined. */
export function changesBetween(before: Sight, after: Sight): OutlineLine[] {
  const earlier = new Map(before.scenes.map((scene) => [scene.name, scene]));
  const went = before.scenes.filter(({ name }) => !after.scenes.some((scene) => scene.name === name));
  const lines = after.scenes.flatMap((scene) => {
    const old = earlier.get(scene.name);
    return old
      ? changesIn(old, scene)
      : sceneLines(scene).map((line, at) => (at ? line : { change: "added" as const, ...line }));
  });
  const focus: OutlineLine[] =
    after.focus && after.focus !== before.focus ? [{ kind: "focus", name: after.focus }] : [];
  const gone = went.map(({ name }): OutlineLine => ({ change: "removed", kind: "scene", name }));
  return [...gone, ...cutToLength(CHANGES_CHARACTERS, lines), ...focus];
}

function sceneLines({ name, notes, elements }: SeenScene): OutlineLine[] {
  const lines = [...elements.values()].map((element) => ({ ...element, depth: element.depth + 1 }));
  return [{ kind: "scene", name, notes }, ...cutLongLists(lines)];
}

function changesIn(before: SeenScene, after: SeenScene): OutlineLine[] {
  const pairs = pairNodes(before.root, after.root);
  const gone = new Map(before.elements);
  const lines = [...after.elements].flatMap(([node, element]): OutlineLine[] => {
    const twin = pairs.get(node);
    const old = twin && gone.get(twin);
    if (!old) return [{ change: "added", ...element, depth: 0 }];
    gone.delete(twin);
    const was = old.caption === element.caption ? undefined : (old.caption ?? "");
    if (was === undefined && old.notes.join() === element.notes.join()) return [];
    const enabled = old.notes.includes("disabled") && !element.notes.includes("disabled") ? ["enabled"] : [];
    return [{ change: "changed", ...element, notes: [...enabled, ...element.notes], was, depth: 0 }];
  });
  const removed = [...gone.values()].map((element): OutlineLine => ({ change: "removed", ...element, depth: 0 }));
  return cutLongLists([...lines, ...removed]);
}

/** Leaves out the siblings after the first few that are alike, with all that they hold. */
function cutLongLists(lines: readonly OutlineLine[]): OutlineLine[] {
  const kept: OutlineLine[] = [];
  const siblings: Map<string, { met: number; more: { kind: "more"; count: number; depth: number } }>[] = [];
  let skippingBelow = Infinity;
  for (const line of lines) {
    const { depth = 0 } = line;
    if (depth > skippingBelow) continue;
    siblings.splice(depth + 1);
    siblings[depth] ??= new Map();
    const likeness = `${line.change} ${line.kind} ${line.name?.replace(/\d+/g, "")}`;
    const tally = siblings[depth].get(likeness) ?? { met: 0, more: { kind: "more", count: 0, depth } };
    siblings[depth].set(likeness, tally);
    skippingBelow = ++tally.met > MAX_ALIKE ? depth : Infinity;
    if (tally.met <= MAX_ALIKE) kept.push(line);
    else if (++tally.more.count === 1) kept.push(tally.more);
  }
  return kept;
}

function cutToLength(characters: number, lines: readonly OutlineLine[]): OutlineLine[] {
  let used = 0;
  const end = lines.findIndex((line) => {
    used += writeLine(line).length + 1;
    return used > characters;
  });
  if (end < 0) return [...lines];
  return [
    ...lines.slice(0, end),
    { kind: "more", count: lines.slice(end).reduce((sum, { count = 1 }) => sum + count, 0) },
  ];
}

const CONTEXT_CHARACTERS = 20;
const SIGNS = { added: "+ ", removed: "- ", changed: "~ " };
const quote = (text: string) => JSON.stringify(excerpt(text));

/** Two long captions are quoted from shortly before where they differ. */
export function writeChange(was: string, now: string): string {
  let common = 0;
  while (common < was.length && was[common] === now[common]) common++;
  const from = excerpt(was) === was && excerpt(now) === now ? 0 : common - CONTEXT_CHARACTERS;
  return [was, now].map((text) => quote(from > 0 ? `...${text.slice(from)}` : text)).join(" -> ");
}

export function writeLine({ change, kind, name, caption, was, notes = [], depth = 0, count }: OutlineLine): string {
  const indent = "  ".repeat(depth);
  if (kind === "more") return `${indent}... ${count} more`;
  const captions = was === undefined ? caption && quote(caption) : writeChange(was, caption ?? "");
  const words = [kind, name, captions, notes.length > 0 && `(${notes.join(", ")})`];
  return indent + (change ? SIGNS[change] : "") + words.filter(Boolean).join(" ");
}
