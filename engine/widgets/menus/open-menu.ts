import type { Edges, Point } from "../../../layout/shapes.ts";
import type { KeyEvent } from "../../input/devices.ts";
import { meaningOf } from "../../input/keys.ts";
import { moveInside, POP_UP_ORDER, placePopUp } from "../../ui/pop-up-place.ts";
import type { Widget } from "../../ui/widget.ts";
import { clientBox, clientSizeOf, scrolledBy } from "../../ui/widget-geometry.ts";
import { pressedMnemonic } from "./captions.ts";
import type { MenuLine } from "./line.ts";
import { type MenuPanel, type PanelListener, SubmenuLine } from "./panel.ts";

/** How long the pointer rests on a line before its submenu takes the place of the open one. */
const SUBMENU_DELAY_MS = 200;
const SUBMENU_OVERLAP = 4;
const SUBMENU_RISE = 2;

/** Where a menu opens, in its root's client area. If there is no room below the corner, it ends at `upperLine`. */
export interface MenuSpot extends Point {
  readonly upperLine: number;
}

/** One open panel. */
interface Level {
  readonly panel: MenuPanel;
  /** The line of the level before that it belongs to. */
  readonly line?: SubmenuLine;
  readonly opensLeft: boolean;
}

/** A widget's rectangle in the client area of a root. */
function edgesIn(root: Widget, widget: Widget): Edges {
  const { x, y, w, h } = widget.blueprint.box;
  const [origin, scale] = [clientBox(root), root.innerScale];
  const [left, top] = [(x - origin.x) / scale, (y - scrolledBy(widget) - origin.y) / scale];
  return { left, top, right: left + w / scale, bottom: top + h / scale };
}

export function spotBelow(anchor: Widget, root: Widget): MenuSpot {
  const { left, top, bottom } = edgesIn(root, anchor);
  return { x: left, y: bottom, upperLine: top };
}

/** A menu from its opening to its closing: its panel and its open submenus, and what the mouse and the keys do to them. */
export class OpenMenu implements PanelListener {
  readonly #levels: Level[];
  readonly #close: () => void;
  /** The line that the pointer has entered, until its submenu is due. A disabled line counts as none. */
  #resting: { readonly panel: MenuPanel; readonly line: MenuLine | undefined; readonly dueAt: number } | undefined;

  /** `close` must close the whole menu and give the focus back. */
  constructor(
    readonly first: MenuPanel,
    { x, y, upperLine }: MenuSpot,
    close: () => void,
  ) {
    this.#close = close;
    this.#levels = [{ panel: first, opensLeft: false }];
    first.window.removeHint();
    first.show(this, POP_UP_ORDER, ({ width: w, height: h }) =>
      placePopUp({ x, y, w, h }, upperLine, clientSizeOf(first.root)),
    );
  }

  get panels(): MenuPanel[] {
    return this.#levels.map(({ panel }) => panel);
  }

  /** The panel that keys act on. */
  get deepest(): MenuPanel {
    return this.#levels.at(-1)?.panel ?? this.first;
  }

  holds(widget: Widget): boolean {
    return this.#levels.some(({ panel }) => widget.isInside(panel));
  }

  hide(): void {
    this.#closeFrom(0);
  }

  tick(): void {
    const lost = this.#levels.findIndex(({ line }) => line && !line.isSelectable);
    if (lost > 0) this.#closeFrom(lost);
    const resting = this.#resting;
    if (!resting || this.first.services.clock.now < resting.dueAt) return;
    this.#resting = undefined;
    if (resting.panel.isOpen && resting.panel.current === resting.line) this.#showSubmenu(resting.panel, resting.line);
  }

  onEnter(panel: MenuPanel, line: MenuLine | undefined): void {
    const depth = this.panels.indexOf(panel);
    // The lines that lead to the pointer are current again, whichever it crossed on its way.
    for (let outer = 0; outer < depth; outer++) {
      const holder = this.#levels[outer]?.panel;
      if (holder) holder.lines.current = this.#levels[outer + 1]?.line;
    }
    if (this.#resting?.panel !== panel) this.#resting = undefined;
    if (!line) return;
    panel.lines.current = line.isSelectable ? line : undefined;
    this.#resting = { panel, line: panel.current, dueAt: panel.services.clock.now + SUBMENU_DELAY_MS };
  }

  onLeave(panel: MenuPanel, line: MenuLine): void {
    if (panel.current === line && !(line instanceof SubmenuLine)) panel.lines.current = undefined;
  }

  onClick(panel: MenuPanel, line: MenuLine): void {
    if (!(line instanceof SubmenuLine)) {
      this.#run(line, 1);
      return;
    }
    panel.lines.current = line;
    this.#showSubmenu(panel, line);
  }

  pressKey(event: KeyEvent): void {
    const { deepest } = this;
    const { lines, current } = deepest;
    const name = meaningOf(event.key);
    const depth = this.#levels.length - 1;
    const mnemonic = pressedMnemonic(event);
    if (mnemonic) this.typeMnemonic(mnemonic);
    else if (name === "Down" || name === "Up") lines.current = lines.neighbour(name === "Down" ? 1 : -1);
    else if (name === "Home" || name === "End") lines.current = lines.end(name === "Home" ? 1 : -1);
    else if (name === "Enter" || name === "Space" || (name === "Right" && current instanceof SubmenuLine)) {
      if (current) this.#choose(current);
    } else if (name === "Escape" && depth === 0) this.#close();
    else if ((name === "Escape" || name === "Left") && depth > 0) {
      const line = this.#levels[depth]?.line;
      this.#closeFrom(depth);
      this.deepest.lines.current = line;
    }
  }

  typeMnemonic(character: string): void {
    const { lines } = this.deepest;
    const found = lines.withMnemonic(character);
    if (!found) return;
    lines.current = found.line;
    if (found.isOnly) this.#choose(found.line);
  }

  /** Does what Enter does to a line of the deepest panel. */
  #choose(line: MenuLine): void {
    if (!(line instanceof SubmenuLine)) {
      this.#run(line, 0);
      return;
    }
    this.#showSubmenu(this.deepest, line);
    line.panel.lines.current = line.panel.lines.end(1);
  }

  #run(line: MenuLine, tag: number): void {
    this.#close();
    line.click(tag);
  }

  /** Closes the panel's open submenu and opens the line's, if it has one. One that is open already stays as it is. */
  #showSubmenu(parent: MenuPanel, line: MenuLine | undefined): void {
    const depth = this.panels.indexOf(parent);
    if (line && this.#levels[depth + 1]?.line === line) return;
    this.#closeFrom(depth + 1);
    if (!(line instanceof SubmenuLine)) return;
    const { root } = parent;
    const area = clientSizeOf(root);
    const around = edgesIn(root, parent);
    const [leftEnd, rightStart] = [around.left + SUBMENU_OVERLAP, around.right - SUBMENU_OVERLAP];
    const y = edgesIn(root, line).top - SUBMENU_RISE;
    let opensLeft = this.#levels[depth]?.opensLeft ?? false;
    line.panel.show(this, parent.traits.order + 1, ({ width: w, height: h }) => {
      const [room, otherRoom] = opensLeft ? [leftEnd, area.width - rightStart] : [area.width - rightStart, leftEnd];
      if (room < w && otherRoom > room) opensLeft = !opensLeft;
      return moveInside({ x: opensLeft ? leftEnd - w : rightStart, y, w, h }, area);
    });
    this.#levels.push({ panel: line.panel, line, opensLeft });
  }

  #closeFrom(depth: number): void {
    this.#resting = undefined;
    for (const { panel } of this.#levels.splice(depth).reverse()) panel.hide();
  }
}
