import type { Edges, Point, Rect } from "../../layout/shapes.ts";
import type { Item } from "../ui/blueprint.ts";
import type { Brush } from "../ui/brush.ts";
import { PALETTE } from "../ui/palette.ts";
import { PartBlueprint } from "../ui/part-blueprint.ts";
import { POP_UP_ORDER, placePopUp } from "../ui/pop-up-place.ts";
import type { Traits } from "../ui/traits.ts";
import { Widget } from "../ui/widget.ts";
import { clientBox, scrolledBy } from "../ui/widget-geometry.ts";
import { LINE_UNITS, ListBox } from "./list-box.ts";

/** From this many items on, the pop-up shows only some of them. */
const MANY_ITEMS = 15;
const LINES_OF_MANY = 11;
const RIM = 1;

/** What a pop-up needs of its combo box. */
interface Combo extends Widget {
  readonly isOpen: boolean;
  readonly items: readonly Item[];
  close(choice: number): void;
}

/** The pop-up lies below the combo box, or above it if there is no room. While closed, it is a sliver at the corner. */
function frameBox(combo: Combo): Rect {
  const { box } = combo.blueprint;
  const unit = combo.outerScale;
  if (!combo.isOpen) return { x: box.x, y: box.y, w: box.w, h: 2 * RIM * unit };
  const count = combo.items.length;
  const h = (LINE_UNITS * (count >= MANY_ITEMS ? LINES_OF_MANY : count) + 2 * RIM) * unit;
  const top = box.y - scrolledBy(combo);
  const below = top + box.h + unit;
  if (!combo.services.dialect.comboPopUp.staysInside) {
    return { ...box, h, y: below + h < combo.window.surface.canvas.height ? below : top - unit - h };
  }
  const area = clientBox(combo.root);
  const wanted = { x: box.x - area.x, y: below - area.y, w: box.w, h };
  const { x, y } = placePopUp(wanted, top - unit - area.y, { width: area.w, height: area.h });
  return { x: area.x + x, y: area.y + y, w: box.w, h };
}

class PopUpList extends ListBox {
  readonly #combo: Combo;

  constructor(combo: Combo, frame: Widget) {
    super(combo.host, new PartBlueprint(combo, { name: "_ComboBoxPopUp" }, () => clientBox(frame)));
    this.#combo = combo;
  }

  override get items(): readonly Item[] {
    return this.#combo.items;
  }

  /** Its lines keep the combo box's scale, although an open pop-up is a child of the root. */
  override get outerScale(): number {
    return this.#combo.outerScale;
  }

  override onMove(pointer: Point): void {
    super.onMove(pointer);
    if (this.lines.hovered >= 0) this.lines.selected = this.lines.hovered;
  }

  protected override pick(index: number): void {
    if (index >= 0) this.#combo.close(index);
  }
}

/** The frame that holds a combo box's list. */
export class ComboPopUp extends Widget {
  override readonly engineClass = this.services.dialect.comboPopUp.class;
  readonly list: ListBox;
  readonly #combo: Combo;

  constructor(combo: Combo) {
    super(
      combo.host,
      new PartBlueprint(combo, { name: "_UIFrame", order: 1000, parentClip: false }, () => frameBox(combo), RIM),
    );
    this.#combo = combo;
    this.list = this.attach(new PopUpList(combo, this));
  }

  protected override ownTraits(): Partial<Traits> {
    const visible = this.#combo.isOpen;
    return visible && this.services.dialect.comboPopUp.staysInside ? { visible, order: POP_UP_ORDER } : { visible };
  }

  /** Highlights a line and scrolls it into sight. */
  highlight(index: number): void {
    const { list } = this;
    const { range } = list.bar;
    list.lines.selected = index;
    list.onLaidOut();
    range.jumpTo(Math.max(Math.min(range.value, index * LINE_UNITS), (index + 1) * LINE_UNITS - range.limits.page));
  }

  override paint(brush: Brush, rect: Edges): void {
    brush.fill(rect, PALETTE.field);
    brush.frame(rect, PALETTE.edge, RIM);
  }
}
