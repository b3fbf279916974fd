import { clamp } from "../../../layout/index.ts";
import type { Point } from "../../../layout/shapes.ts";
import { roundToEven } from "../../../protocol/robot/numbers.ts";
import type { KeyEvent } from "../../input/devices.ts";
import { Modifier, meaningOf, modifierOf } from "../../input/keys.ts";
import type { Button } from "../../input/operation.ts";
import { type Blueprint, flagOf, isFloating } from "../../ui/blueprint.ts";
import type { Traits } from "../../ui/traits.ts";
import { Widget, type WidgetHost } from "../../ui/widget.ts";
import { clientSizeOf } from "../../ui/widget-geometry.ts";
import { pressedMnemonic } from "./captions.ts";
import { LINE_SHAPE, type LineHolder, type MenuLine, type Separator } from "./line.ts";
import { LineList } from "./line-list.ts";
import { MenuSession } from "./menu-session.ts";
import { spotBelow } from "./open-menu.ts";
import { SubmenuLine } from "./panel.ts";
import { placeInMenu } from "./placed-blueprint.ts";

const HEADING_PADDING = 14;
/** How far the headings scroll for one unit of the wheel. */
const WHEEL_FACTOR = -0.27;
const ACROSS_ITS_PARENT = { left: 0, top: 0, right: 1, bottom: 0 };

/** A `menu` in a `menubar`. */
export class MenuHeading extends SubmenuLine {
  override readonly engineClass = "TUIMenuHeading";

  constructor(host: WidgetHost, source: Blueprint) {
    super(host, source, { ...LINE_SHAPE, padding: { x: HEADING_PADDING, y: 0 } });
  }
}

/** A row of headings. It is engaged, and has the focus, from the first opening or selecting to the last closing. */
export class MenuBar extends Widget implements LineHolder {
  override readonly engineClass = "TUIMenuBar";
  readonly gutters = { left: 0, right: 0 };
  readonly #headings = new LineList(this, this.track({ current: undefined }));
  readonly #session: MenuSession = new MenuSession(this, () => {
    this.#headings.current = undefined;
  });
  /** How far the headings are scrolled. It shows only through their positions. */
  #scrolled = 0;

  constructor(host: WidgetHost, blueprint: Blueprint) {
    super(host, blueprint);
    this.window.keyWatchers.add(this);
  }

  get namePrefix(): string {
    return this.blueprint.traits.name || this.name;
  }

  /** The selected heading. */
  get current(): MenuLine | undefined {
    return this.#headings.current;
  }

  override get hiddenState() {
    return { engaged: this.#session.isEngaged };
  }

  protected override ownTraits(): Partial<Traits> | undefined {
    const style = this.blueprint.element?.style;
    return style?.width.mode === "fill" && !style.anchors && !isFloating(style)
      ? { anchors: ACROSS_ITS_PARENT }
      : undefined;
  }

  owns(widget: Widget): boolean {
    return widget.isInside(this) || (this.#session.menu?.holds(widget) ?? false);
  }

  silences(widget: Widget): boolean {
    return this.#session.menu?.holds(widget) === false;
  }

  dismiss(): void {
    this.#session.end();
  }

  override onBuilt(): void {
    this.onLineRebuilt();
  }

  override onLaidOut(): void {
    this.#headings.review();
    this.#arrange();
  }

  override onRemoved(): void {
    this.dismiss();
  }

  override onFocus(gained: boolean): void {
    super.onFocus(gained);
    if (!gained) this.dismiss();
  }

  override onTick(): boolean {
    if (!this.current) this.dismiss();
    return this.#session.tick();
  }

  override onButton(button: Button, down: boolean, pointer: Point): void {
    if (down) this.dismiss();
    super.onButton(button, down, pointer);
  }

  override onWheel(delta: number): void {
    if (this.#session.isEngaged) return;
    this.#scrolled += WHEEL_FACTOR * delta;
    this.#arrange();
  }

  onLineRebuilt(): void {
    this.#headings.noteRebuilt();
  }

  onLineHover(heading: MenuLine | Separator, entered: boolean): void {
    const isAnother = heading instanceof MenuHeading && heading.isSelectable && heading !== this.current;
    if (entered && isAnother && this.#session.menu) this.#open(heading);
  }

  onLineClick(heading: MenuLine): void {
    if (this.#session.menu && heading === this.current) this.dismiss();
    else this.#open(heading);
  }

  override onKeyAhead(event: KeyEvent): boolean {
    const { isEngaged } = this.#session;
    if (this.#listensToKeys && togglesBar(event)) {
      if (isEngaged) this.dismiss();
      else this.#select(this.#headings.end(1));
      return isEngaged || this.#session.isEngaged;
    }
    if (!event.down) return false;
    const mnemonic = pressedMnemonic(event);
    if (!isEngaged) return this.#listensToKeys && mnemonic !== undefined && this.#typeMnemonic(mnemonic);
    if (this.#session.menu) this.#pressInMenu(event);
    else if (mnemonic) this.#typeMnemonic(mnemonic);
    else this.#pressOnHeading(meaningOf(event.key));
    return true;
  }

  override onCharacter(character: string): boolean {
    if (this.#session.menu) this.#session.menu.typeMnemonic(character);
    else if (this.#session.isEngaged) this.#typeMnemonic(character);
    return true;
  }

  /** Whether F10, Alt and the headings' mnemonics reach it. They do not while another menu has the focus. */
  get #listensToKeys(): boolean {
    const { focused, popUp } = this.window.roles;
    const isAnotherMenus = popUp !== this && popUp === focused && popUp?.onKeyAhead !== undefined;
    return !isAnotherMenus && (flagOf(this.blueprint.attribute("keyboard")) ?? true);
  }

  #pressOnHeading(key: string): void {
    const headings = this.#headings;
    if (key === "Left" || key === "Right") this.#select(headings.neighbour(key === "Right" ? 1 : -1));
    else if (key === "Home" || key === "End") this.#select(headings.end(key === "Home" ? 1 : -1));
    else if (["Down", "Enter", "Space", "Up"].includes(key)) this.#open(this.current, key === "Up" ? -1 : 1);
    else if (key === "Escape") this.dismiss();
  }

  #pressInMenu(event: KeyEvent): void {
    const { menu } = this.#session;
    const key = meaningOf(event.key);
    if (key === "Left" && menu?.deepest === menu?.first) this.#open(this.#headings.neighbour(-1), 1);
    else if (key === "Right" && !(menu?.deepest.current instanceof SubmenuLine))
      this.#open(this.#headings.neighbour(1), 1);
    else menu?.pressKey(event);
  }

  /** Returns whether an enabled heading has the mnemonic. */
  #typeMnemonic(character: string): boolean {
    const found = this.#headings.withMnemonic(character);
    if (found?.isOnly) this.#open(found.line, 1);
    else this.#select(found?.line);
    return found !== undefined;
  }

  #select(heading: MenuLine | undefined): void {
    if (!heading) return;
    this.#session.engage();
    this.#headings.current = heading;
    this.#arrange();
  }

  /** With `end`, the menu's first (1) or last (-1) line is current. */
  #open(heading: MenuLine | undefined, end?: 1 | -1): void {
    if (!(heading instanceof MenuHeading)) return;
    const { panel } = heading;
    this.#select(heading);
    this.#session.open(panel, spotBelow(heading, this.root), this);
    if (end) panel.lines.current = panel.lines.end(end);
  }

  /** Puts the headings side by side, scrolled as far as shows the selected one. */
  #arrange(): void {
    const { width: room, height } = clientSizeOf(this);
    let end = 0;
    const spans = this.#headings.visible
      .filter((heading) => heading instanceof MenuHeading)
      .map((heading) => {
        const [start, width] = [end, roundToEven(2 * HEADING_PADDING + heading.captionWidth)];
        end += width;
        if (heading === this.current) this.#scrolled = Math.min(Math.max(this.#scrolled, end - room), start);
        return { heading, start, width };
      });
    this.#scrolled = clamp(this.#scrolled, 0, Math.max(0, end - room));
    for (const { heading, start, width } of spans)
      placeInMenu(heading, { x: start - this.#scrolled, y: 0, width, height });
  }
}

/** F10 acts on its press, and a lone Alt on its release. */
function togglesBar({ key, down, modifiers, endsLoneTap }: KeyEvent): boolean {
  return down ? meaningOf(key) === "F10" && modifiers === 0 : endsLoneTap && modifierOf(key) === Modifier.alt;
}
