import { heightOf, widthOf } from "../../../layout/shapes.ts";
import { Refusal } from "../../../protocol/refusal.ts";
import type { Dialect } from "../../../protocol/robot/dialect.ts";
import { fieldLines, oneLine } from "../../../protocol/robot/write-answers.ts";
import type { Game } from "../../game/game.ts";
import type { Widget } from "../../ui/widget.ts";
import { scrolledWithin, snapped } from "../../ui/widget-geometry.ts";
import { hitTest } from "../../window/hit-test.ts";
import type { CommandHandlers } from "../command.ts";
import { elementLines } from "./element-lines.ts";

/** A widget's ancestors, from its parent up to the root. */
function ancestorsOf({ parent }: Widget): Widget[] {
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

function rootsOf(game: Game, sceneName: string): Widget[] {
  if (!sceneName) return game.main.scenes.list.flatMap((scene) => scene.root ?? []);
  const { root } = game.scene(sceneName);
  if (!root) throw new Refusal(`scene not found: ${sceneName}`);
  return [root];
}

function treeLines(dialect: Dialect, roots: readonly Widget[], maxDepth: number): string[] {
  const lines: string[] = [];
  const list = (widget: Widget, depth: number, scrolled: number) => {
    const { visible, enabled, caption } = widget.traits;
    const rect = snapped(widget.blueprint.box, scrolled);
    const place = `${rect.left},${rect.top} ${widthOf(rect)}x${heightOf(rect)}`;
    const flags = `${visible ? "visible" : "hidden"} ${enabled ? "enabled" : "disabled"}`;
    const line = `UI: ${widget.name} [${widget.className}] ${place} ${flags}${caption && ` caption="${caption}"`}`;
    lines.push(" ".repeat(dialect.treeIndent(depth)) + oneLine(line));
    if (depth === maxDepth) return;
    for (const child of widget.children) list(child, depth + 1, scrolledWithin(widget, child, scrolled));
  };
  for (const root of roots) list(root, 0, 0);
  return lines;
}

export const UI_COMMANDS = {
  "ui.tree"({ game, dialect }, { params }) {
    const roots = rootsOf(game, params.text("SCENE"));
    const unbuilt = game.scenes.find(({ root, view }) => view?.limitPassed && root && roots.includes(root));
    if (unbuilt) throw new Refusal(`scene ${unbuilt.name} could not be built: ${unbuilt.view?.limitPassed}`);
    const depth = params.integer("DEPTH");
    return treeLines(dialect, roots, depth > 0 ? depth : Infinity);
  },
  "ui.element"({ game }, { params }) {
    const widget = game.widget(params.required("NAME"));
    game.widgets.noteLookUp(widget);
    if (!params.yesOrNo("HIERARCHY")) return elementLines(widget);
    const ancestors = ancestorsOf(widget);
    return [
      ...elementLines(widget),
      `hierarchyCount: ${ancestors.length}`,
      ...ancestors.flatMap((ancestor, index) => [`HIERARCHY: ${index + 1}`, ...elementLines(ancestor, "  ")]),
    ];
  },
  "ui.hittest"({ game: { main } }, { params }) {
    const hit = hitTest(main.scenes, { x: params.integer("X"), y: params.integer("Y") }, "anything");
    const chain = hit && [...ancestorsOf(hit).reverse(), hit];
    return fieldLines({
      hit: hit?.name ?? "(none)",
      hitClass: hit?.className,
      chain: chain?.map((widget) => widget.name).join(" > "),
      enabled: hit?.traits.enabled,
      modal: main.scenes.modal?.root?.name ?? "(none)",
    });
  },
} satisfies CommandHandlers;
