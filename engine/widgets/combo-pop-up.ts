import type { Point } from "../../layout/shapes.ts";
import type { Area } from "../../render/draw-op.ts";
import type { Rect } from "../surface/geometry.ts";
import type { Item } from "../ui/blueprint.ts";
import type { Brush } from "../ui/brush.ts";
import { Part } from "../ui/part.ts";
import type { Traits } from "../ui/traits.ts";
import { Widget } from "../ui/widget.ts";
import { clientBox, scrolledBy } from "../ui/widget-geometry.ts";
import type { ComboBox } from "./combo-box.ts";
import { LINE_UNITS, ListBox } from "./list-box.ts";
import { PALETTE } from "./palette.ts";

/** From this many items on, the pop-up shows only some of them. */
const MANY_ITEMS = 15;
const LINES_OF_MANY = 11;
const RIM = 1;

/** Below the combo box, or above it if there is no room; a sliver at its corner while it is closed. */
function frameBox(combo: ComboBox): Area {
  const { box } = combo.blueprint;
  const unit = combo.outerScale;
  if (!combo.isOpen) return { ...box, h: 2 * RIM * unit };
  const count = combo.items.length;
  const h = (LINE_UNITS * (count >= MANY_ITEMS ? LINES_OF_MANY : count) + 2 * RIM) * unit;
  const top = box.y - scrolledBy(combo);
  const below = top + box.h + unit;
  return { ...box, h, y: below + h < combo.window.surface.canvas.height ? below : top - unit - h };
}

class PopUpList extends ListBox {
  constructor(
    private readonly combo: ComboBox,
    frame: Widget,
  ) {
    super(combo.scene, new Part(combo, { name: "_ComboBoxPopUp" }, () => clientBox(frame)));
  }

  override get items(): readonly Item[] {
    return this.combo.items;
  }

  /** Its lines keep the combo box's scale, although an open pop-up is a child of the root. */
  override get outerScale(): number {
    return this.combo.outerScale;
  }

  override onMove(pointer: Point): void {
    super.onMove(pointer);
    if (this.hovered >= 0) this.selected = this.hovered;
  }

  protected override pick(index: number): void {
    if (index >= 0) this.combo.close(index);
  }
}

/** The frame that holds a combo box's list. */
export class ComboPopUp extends Widget {
  override readonly engineClass = "TUIFrame";
  readonly list: ListBox;

  constructor(private readonly combo: ComboBox) {
    super(
      combo.scene,
      new Part(combo, { name: "_UIFrame", order: 1000, parentClip: false }, () => frameBox(combo), RIM),
    );
    this.list = this.attachPart(new PopUpList(combo, this));
  }

  protected override ownTraits(): Partial<Traits> {
    return { visible: this.combo.isOpen };
  }

  /** Highlights a line and scrolls it into sight. */
  highlight(index: number): void {
    const { list } = this;
    const { range } = list.bar;
    list.selected = index;
    list.onLaidOut();
    range.jumpTo(Math.max(Math.min(range.value, index * LINE_UNITS), (index + 1) * LINE_UNITS - range.page));
    this.touch();
  }

  override paint(brush: Brush, rect: Rect): void {
    brush.fill(rect, PALETTE.field);
    brush.frame(rect, PALETTE.edge, RIM);
  }
}
