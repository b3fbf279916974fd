import type { Edges, Point, Size } from "../../../layout/shapes.ts";
import { heightOf, rectAt } from "../../../layout/shapes.ts";
import { type Blueprint, numberOf } from "../../ui/blueprint.ts";
import type { Brush } from "../../ui/brush.ts";
import type { Traits } from "../../ui/traits.ts";
import { Widget, type WidgetHost } from "../../ui/widget.ts";
import { LINE_SHAPE, type LineHolder, MenuLine, Separator } from "./line.ts";
import { LineList } from "./line-list.ts";
import { type MenuShape, PlacedBlueprint, placeInMenu } from "./placed-blueprint.ts";

const PADDING = 4;
const PANEL_SHAPE: MenuShape = { size: { width: 100, height: 10 }, padding: { x: PADDING, y: PADDING } };

/** These are the real engine's lengths at its stock font size. */
const ITEM_HEIGHT = 23;
const SEPARATOR_HEIGHT = 9;
const SHORTCUT_GAP = 27;
const MARK_WIDTH = 18;
const ARROW_WIDTH = 7.2;

/** What an open panel tells of the mouse. */
export interface PanelListener {
  /** `line` is undefined if the pointer is on the padding or a separator. */
  onEnter(panel: MenuPanel, line: MenuLine | undefined): void;
  onLeave(panel: MenuPanel, line: MenuLine): void;
  onClick(panel: MenuPanel, line: MenuLine): void;
}

/** A `TUIPopupMenu`. While it is open it is a child of its scene's root. */
export abstract class MenuPanel extends Widget implements LineHolder {
  override readonly engineClass = "TUIPopupMenu";
  readonly lines = new LineList(this, this.track({ current: undefined }));
  readonly gutters = this.track({ left: 0, right: 0 });
  readonly #state = this.track({ listener: undefined as PanelListener | undefined, order: 0 });

  constructor(host: WidgetHost, source: Blueprint, takes?: "style") {
    const blueprint = new PlacedBlueprint(source, takes ? { ...PANEL_SHAPE, takes } : PANEL_SHAPE);
    super(host, blueprint);
    blueprint.widget = this;
  }

  abstract get namePrefix(): string;

  /** The widget that holds the panel while it is closed. */
  protected abstract get keeper(): Widget | undefined;

  get isOpen(): boolean {
    return this.#state.listener !== undefined;
  }

  get current(): MenuLine | undefined {
    return this.lines.current;
  }

  override get hiddenState() {
    return { open: this.isOpen, current: this.current?.name ?? "" };
  }

  get itemHeight(): number {
    return itemHeightOf(this) ?? ITEM_HEIGHT;
  }

  protected override ownTraits(): Partial<Traits> {
    return this.isOpen ? { visible: true, parentClip: false, order: this.#state.order } : { visible: false };
  }

  /** Moves to the root and works out its geometry. `cornerFor` says where a panel of its size goes. */
  show(listener: PanelListener, order: number, cornerFor: (size: Size) => Point): void {
    Object.assign(this.#state, { listener, order });
    this.root.attach(this);
    const size = this.#stackLines();
    placeInMenu(this, { ...cornerFor(size), ...size });
  }

  hide(): void {
    this.#state.listener = undefined;
    this.lines.current = undefined;
    if (this.keeper) this.keeper.attach(this);
    else this.detach();
  }

  override onLaidOut(): void {
    this.lines.review();
  }

  override onHover(entered: boolean): void {
    if (entered) this.#state.listener?.onEnter(this, undefined);
  }

  onLineRebuilt(): void {
    this.lines.noteRebuilt();
  }

  onLineHover(line: MenuLine | Separator, entered: boolean): void {
    if (line instanceof Separator) this.onHover(entered);
    else this.#state.listener?.[entered ? "onEnter" : "onLeave"](this, line);
  }

  onLineClick(line: MenuLine): void {
    this.#state.listener?.onClick(this, line);
  }

  override paint(): void {}

  /** Returns the size that the panel needs. */
  #stackLines(): Size {
    const { visible } = this.lines;
    const lines = visible.filter((line) => line instanceof MenuLine);
    const widest = (widthOf: (line: MenuLine) => number) =>
      lines.reduce((most, line) => Math.max(most, widthOf(line)), 0);
    const { gutters, itemHeight } = this;
    gutters.left = lines.some(({ mark }) => mark) ? MARK_WIDTH : 0;
    gutters.right = lines.some((line) => line instanceof SubmenuLine) ? ARROW_WIDTH : 0;
    const shortcuts = widest((line) => (line.shortcut ? SHORTCUT_GAP + line.widthOfText(line.shortcut) : 0));
    const width =
      2 * LINE_SHAPE.padding.x + widest((line) => line.captionWidth) + shortcuts + gutters.left + gutters.right;
    let y = 0;
    for (const line of visible) {
      const height = line instanceof Separator ? SEPARATOR_HEIGHT : itemHeight;
      placeInMenu(line, { x: 0, y, width, height });
      y += height;
    }
    return { width: width + 2 * PADDING, height: y + 2 * PADDING };
  }
}

function itemHeightOf({ blueprint }: Widget): number | undefined {
  const height = numberOf(blueprint.attribute("item-height"));
  return height && height >= 1 ? height : undefined;
}

/** The panel of a line or a heading. */
class Submenu extends MenuPanel {
  readonly #line: MenuLine;

  constructor(line: MenuLine, source: Blueprint) {
    super(line.host, source, "style");
    this.#line = line;
  }

  get namePrefix(): string {
    return this.#line.blueprint.traits.name || this.#line.derivedName;
  }

  override get derivedName(): string {
    return `${this.namePrefix}_Menu`;
  }

  override get itemHeight(): number {
    const { home } = this.#line;
    return itemHeightOf(this.#line) ?? (home instanceof MenuPanel ? home.itemHeight : ITEM_HEIGHT);
  }

  protected get keeper(): Widget {
    return this.#line;
  }
}

/** A `menu` inside another: a line whose child is a panel. */
export class SubmenuLine extends MenuLine {
  readonly panel: MenuPanel;

  constructor(host: WidgetHost, source: Blueprint, shape = LINE_SHAPE) {
    super(host, source, { ...shape, takes: "attributes" });
    this.panel = this.attach(new Submenu(this, source));
  }

  override get contentHolder(): Widget {
    return this.panel;
  }

  override onBuilt(): void {
    super.onBuilt();
    this.panel.onLineRebuilt();
  }

  override onRemoved(): void {
    super.onRemoved();
    // The panel must be back among the line's children to be removed with it.
    this.panel.hide();
  }

  override paint(brush: Brush, rect: Edges): void {
    super.paint(brush, rect);
    if (!(this.home instanceof MenuPanel)) return;
    const unit = this.outerScale;
    const middle = rect.top + Math.round(heightOf(rect) / 2);
    for (let column = 0; column < 4; column++) {
      const half = (4 - column) * unit;
      brush.fill(rectAt(rect.right - (11 - column) * unit, middle - half, unit, 2 * half), this.blueprint.ink);
    }
  }
}
