import { NORMAL_LINE_HEIGHT } from "../../../layout/index.ts";
import type { Edges } from "../../../layout/shapes.ts";
import { heightOf, rectAt, widthOf } from "../../../layout/shapes.ts";
import type { Blueprint } from "../../ui/blueprint.ts";
import { type Brush, inset, textWidth } from "../../ui/brush.ts";
import { PALETTE } from "../../ui/palette.ts";
import type { Traits } from "../../ui/traits.ts";
import { Widget, type WidgetHost } from "../../ui/widget.ts";
import { clientRect } from "../../ui/widget-geometry.ts";
import { CONTROL_TRAITS, PushButton } from "../button.ts";
import { drawnCaption, mnemonicOf, nameWordOf } from "./captions.ts";
import { type MenuShape, PlacedBlueprint } from "./placed-blueprint.ts";

export const LINE_SHAPE: MenuShape = { size: { width: 10, height: 10 }, padding: { x: 12, y: 0 } };
const SEPARATOR_SHAPE: MenuShape = { ...LINE_SHAPE, padding: { x: 0, y: 0 } };
const LINE_TRAITS: Traits = { ...CONTROL_TRAITS, canHaveFocus: false };
const SHORTCUT_OPACITY = 0.65;

/** A panel or a menu bar, as its lines see it. */
export interface LineHolder extends Widget {
  /** What the names of its lines begin with. */
  readonly namePrefix: string;
  readonly current: MenuLine | undefined;
  /** The room that its lines keep for a mark before their captions, and for an arrow after their shortcuts. */
  readonly gutters: { readonly left: number; readonly right: number };
  onLineRebuilt(): void;
  onLineHover(line: MenuLine | Separator, entered: boolean): void;
  onLineClick(line: MenuLine): void;
}

/** The table of tags makes a line or a separator only of a tag that is inside a `menu` or a `menubar`. */
const holderOf = (widget: Widget) => widget.home as LineHolder | undefined;

/** A `menuitem`: a button that cannot take the focus, and whose click goes through its menu. */
export class MenuLine extends PushButton {
  override readonly engineClass: string = "TUIMenuItem";
  protected override readonly defaults = LINE_TRAITS;
  #naming = { caption: "", word: "" };

  constructor(host: WidgetHost, source: Blueprint, shape = LINE_SHAPE) {
    const blueprint = new PlacedBlueprint(source, shape);
    super(host, blueprint);
    blueprint.widget = this;
  }

  override get derivedName(): string {
    const caption = this.action?.caption ?? this.blueprint.traits.caption ?? "";
    if (this.#naming.caption !== caption) this.#naming = { caption, word: nameWordOf(caption) };
    const { word } = this.#naming;
    return `${holderOf(this)?.namePrefix}\\${word || `Item${this.rank + 1}`}`;
  }

  override get isInteractive(): boolean {
    return true;
  }

  override get isChecked(): boolean {
    return this.action?.checked ?? this.blueprint.element?.attributes.flag("checked") ?? false;
  }

  override get hiddenState(): Widget["hiddenState"] {
    const { shortcut, mark } = this;
    return {
      current: holderOf(this)?.current === this,
      ...(shortcut && { shortcut }),
      ...(mark && { checked: this.isChecked }),
    };
  }

  /** Whether it can be the current line. */
  get isSelectable(): boolean {
    return this.traits.visible && this.traits.enabled && !this.isRemoved;
  }

  get shortcut(): string {
    return this.action?.shortcut ?? this.blueprint.attribute("shortcut") ?? "";
  }

  get mark(): string {
    return this.action?.mark ?? this.blueprint.attribute("mark") ?? "";
  }

  /** In its parent's units. */
  get captionWidth(): number {
    return this.widthOfText(drawnCaption(this.traits.caption));
  }

  widthOfText(text: string): number {
    return textWidth(this.services.adapters.font, text, this.blueprint.fontSize) / this.outerScale;
  }

  hasMnemonic(character: string): boolean {
    return mnemonicOf(this.traits.caption)?.character.toUpperCase() === character.toUpperCase();
  }

  protected override ownTraits(): Partial<Traits> | undefined {
    return this.action && { caption: this.action.caption };
  }

  override onBuilt(): void {
    super.onBuilt();
    holderOf(this)?.onLineRebuilt();
  }

  override followAction(): void {
    super.followAction();
    holderOf(this)?.onLineRebuilt();
  }

  override onHover(entered: boolean): void {
    super.onHover(entered);
    holderOf(this)?.onLineHover(this, entered);
  }

  protected override activate(): void {
    holderOf(this)?.onLineClick(this);
  }

  override paint(brush: Brush, rect: Edges): void {
    const { outerScale: unit, blueprint, traits } = this;
    const { ink } = blueprint;
    const { current, gutters = { left: 0, right: 0 } } = holderOf(this) ?? {};
    const client = clientRect(this);
    const words = { ...client, left: client.left + gutters.left * unit, right: client.right - gutters.right * unit };
    const middle = rect.top + heightOf(rect) / 2;
    if (current === this) brush.fill(rect, PALETTE.selection);
    else if (this.isHovered && traits.enabled) brush.fill(rect, PALETTE.hover);
    brush.text(drawnCaption(traits.caption), words, ink);
    brush.text(this.shortcut, words, { ...ink, alpha: ink.alpha * SHORTCUT_OPACITY }, 1);
    if (this.mark && this.isChecked) {
      const mark = rectAt(client.left, middle - 4 * unit, 8 * unit, 8 * unit);
      brush.fill(mark, PALETTE.accent, (this.mark === "radio" ? 4 : 1) * unit);
    }
    const mnemonic = mnemonicOf(traits.caption);
    if (!mnemonic) return;
    const left = words.left + this.widthOfText(mnemonic.before) * unit;
    const top = Math.round(middle + (brush.fontSize * NORMAL_LINE_HEIGHT) / 2 - unit);
    brush.fill(rectAt(left, top, this.widthOfText(mnemonic.character) * unit, unit), ink);
  }
}

export class Separator extends Widget {
  override readonly engineClass = "TUIMenuSeparator";

  constructor(host: WidgetHost, source: Blueprint) {
    const blueprint = new PlacedBlueprint(source, SEPARATOR_SHAPE);
    super(host, blueprint);
    blueprint.widget = this;
  }

  override onHover(entered: boolean): void {
    holderOf(this)?.onLineHover(this, entered);
  }

  override paint(brush: Brush, rect: Edges): void {
    const rule = rectAt(rect.left, rect.top + Math.floor(heightOf(rect) / 2), widthOf(rect), this.outerScale);
    brush.fill(inset(rule, 4 * this.outerScale, 0), PALETTE.edge);
  }
}

/** A `menuitem` or a `separator` that is in no menu. */
export class StrayLine extends Widget {
  override onBuilt(): void {
    this.reportMistake(`<${this.blueprint.element?.tag}> must be directly inside a <menu>`);
  }
}
