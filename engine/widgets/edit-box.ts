import { NORMAL_LINE_HEIGHT } from "../../layout/index.ts";
import type { Point } from "../../layout/shapes.ts";
import { heightOf, rectAt } from "../../layout/shapes.ts";
import type { KeyEvent } from "../input/devices.ts";
import { meaningOf } from "../input/keys.ts";
import type { Button } from "../input/operation.ts";
import { flagOf, numberOf } from "../ui/blueprint.ts";
import { type Brush, inset } from "../ui/brush.ts";
import { PALETTE } from "../ui/palette.ts";
import type { Traits } from "../ui/traits.ts";
import { Widget } from "../ui/widget.ts";
import { contentRect, globalRect } from "../ui/widget-geometry.ts";
import { CONTROL_TRAITS } from "./button.ts";
import { type Editing, pressEditKey } from "./edit-keys.ts";
import { EditLine } from "./edit-line.ts";
import { EditView } from "./edit-view.ts";

const EDIT_TRAITS: Traits = { ...CONTROL_TRAITS, signals: "all" };
const DOUBLE_CLICK_MS = 300;

/** A selection that is being made with the left button. */
interface Drag {
  readonly from: Point | undefined;
  readonly gaveFocus: boolean;
  scrolledAt: number;
}

export class EditBox extends Widget implements Editing {
  override readonly engineClass = "TUIEditBox";
  protected override readonly defaults = EDIT_TRAITS;
  readonly line = new EditLine(() => this.changed());
  readonly look = this.track({ password: false });
  #pressedAt = -Infinity;
  #drag: Drag | undefined;
  readonly #view: EditView = new EditView(this, this.track({ scrolled: 0 }));

  get shownText(): string {
    return this.look.password ? "*".repeat(this.line.text.length) : this.line.text;
  }

  override get hiddenState() {
    const { caret, start, end } = this.line;
    return { text: this.shownText.toWellFormed(), caret, selection: `${start}..${end}` };
  }

  override onBuilt(): void {
    const { blueprint, line, look } = this;
    line.maxLength = this.ifRestated("maxlength", numberOf(blueprint.attribute("maxlength"))) ?? line.maxLength;
    look.password = this.ifRestated("password", blueprint.attribute("type") === "password") ?? look.password;
    const text = this.ifRestated("value", blueprint.attribute("value")) ?? line.text;
    if (text === line.text) return;
    line.store(text);
    line.moveTo(text.length);
  }

  override onFocus(gained: boolean): void {
    super.onFocus(gained);
    if (gained && this.#selectsOnFocus) this.line.selectAll();
    else if (gained) this.line.moveTo(this.line.text.length);
  }

  override onButton(button: Button, down: boolean, pointer: Point): void {
    const hadFocus = this.isFocused;
    const offset = this.#view.offsetAt(pointer.x);
    this.#view.holdStill();
    super.onButton(button, down, pointer);
    if (button !== "left") return;
    if (down) this.#press(offset, hadFocus);
    else this.#release();
  }

  override onMove(pointer: Point): void {
    super.onMove(pointer);
    if (!this.#isDragged) return;
    const distance = this.#isCaptor ? this.#view.distanceBeyond(pointer.x) : 0;
    this.#view.holdStill();
    this.line.moveTo(distance ? this.#view.scrollTowards(distance, 0) : this.#view.offsetAt(pointer.x), true);
  }

  /** A drag that rests beyond a side scrolls the text. */
  override onTick(): boolean {
    const drag = this.#drag;
    const { pointer } = this.window.devices;
    if (!drag || !pointer || !this.#isCaptor) return false;
    const { now } = this.services.clock;
    const distance = pointer === drag.from ? 0 : this.#view.distanceBeyond(pointer.x);
    if (distance) this.line.moveTo(this.#view.scrollTowards(distance, now - drag.scrolledAt), true);
    drag.scrolledAt = now;
    return true;
  }

  override onCharacter(character: string): boolean {
    const { line } = this;
    return character < " " || this.#edit(() => line.type(character), line.selected !== "");
  }

  override onKey(event: KeyEvent): boolean {
    const name = meaningOf(event.key);
    if (name === "Enter") return this.#enter(event.modifiers);
    if (name === "Escape") this.signal(`UI\\${this.name}\\Escape`, 0, "major");
    this.#view.holdStill();
    return this.#edit(() => pressEditKey(this, event));
  }

  copy(): boolean {
    if (this.look.password || !this.line.selected) return false;
    this.services.clipboard.text = this.line.selected;
    return true;
  }

  paste(): void {
    this.line.paste(this.services.clipboard.text);
  }

  override paint(brush: Brush): void {
    const { line, blueprint } = this;
    const content = contentRect(this);
    const view = this.#view;
    const { origin } = view;
    const height = Math.round(brush.fontSize * NORMAL_LINE_HEIGHT);
    const top = content.top + Math.round((heightOf(content) - height) / 2);
    const span = (start: number, width: number) => rectAt(origin + view.widthUpTo(start), top, width, height);
    const focused = this.isFocused;
    const ghost = line.text ? this.#completion?.slice(line.text.length) : blueprint.attribute("placeholder");
    brush.within(inset({ ...globalRect(this), left: content.left, right: content.right }, -1, 0), () => {
      if (focused)
        brush.fill(span(line.start, view.widthUpTo(line.end) - view.widthUpTo(line.start)), PALETTE.selection);
      brush.text(ghost ?? "", span(line.text.length, 0), { ...blueprint.ink, alpha: 0.4 });
      brush.text(this.shownText, span(0, 0), blueprint.ink);
      // The caret does not blink, so that two screenshots of one state are alike.
      if (focused) brush.fill(span(line.caret, 1), blueprint.ink);
    });
  }

  get #selectsOnFocus(): boolean {
    return flagOf(this.blueprint.attribute("select-on-focus")) ?? true;
  }

  get #isCaptor(): boolean {
    return this.window.roles.captor === this;
  }

  get #isDragged(): boolean {
    const { editBoxCaptures } = this.services.dialect;
    return this.#drag !== undefined && (editBoxCaptures ? this.#isCaptor : this.window.devices.buttons.has("left"));
  }

  /** What Enter would turn the text into. */
  get #completion(): string | undefined {
    const offer = this.blueprint.attribute("completion");
    const { text, caret, selected } = this.line;
    if (!offer || offer === text) return undefined;
    if (!this.services.dialect.completionMustContinue) return offer;
    const continues = offer.length > text.length && offer.slice(0, text.length).toUpperCase() === text.toUpperCase();
    return continues && caret === text.length && !selected ? offer : undefined;
  }

  #press(offset: number, hadFocus: boolean): void {
    const { clock, dialect, events } = this.services;
    const { name: element, window } = this;
    const afterMs = clock.now - this.#pressedAt;
    this.#pressedAt = clock.now;
    this.#drag = undefined;
    if (afterMs <= DOUBLE_CLICK_MS) {
      this.line.selectAll();
      events.emit?.({ type: "double-click", window: window.name, element, afterMs });
      return;
    }
    this.line.moveTo(offset);
    this.#drag = { from: window.devices.pointer, gaveFocus: !hadFocus && this.isFocused, scrolledAt: clock.now };
    if (!dialect.editBoxCaptures) return;
    window.roles.captor = this;
    window.ticking.add(this);
  }

  #release(): void {
    const selects = this.services.dialect.clickSelectsText && this.#selectsOnFocus;
    if (selects && this.#isDragged && this.#drag?.gaveFocus && !this.line.selected) this.line.selectAll();
    if (this.#isCaptor) this.window.roles.captor = undefined;
    this.#drag = undefined;
  }

  /** Unless the box takes it or completes the text, Enter passes on, so that a dialog's hot key also fires. */
  #enter(modifiers: number): boolean {
    const { name } = this;
    const completion = this.#completion;
    const event = completion ? "AutoCompletion" : "Enter";
    if (completion) this.#edit(() => this.line.replaceAll(completion));
    this.signal(`UI\\${name}\\${event}`, 0, "major");
    this.signal(`UI\\Editbox\\${event}\\${name}`, 0, "major");
    if (completion) return true;
    const takesEnter = flagOf(this.blueprint.attribute("takes-enter")) ?? false;
    if (takesEnter && modifiers) return false;
    this.react("submit", this.line.text.toWellFormed());
    return takesEnter;
  }

  /** Makes a change of the user's, and tells whoever listens if it altered the text. */
  #edit<Result>(change: () => Result, typesOverSelection = false): Result {
    const before = this.line.text;
    const result = change();
    if (this.line.text !== before) {
      const { text } = this.line;
      this.services.events.emit?.({
        type: "text",
        window: this.window.name,
        element: this.name,
        text: text.toWellFormed(),
        ...(typesOverSelection && { overSelection: true }),
      });
      this.signal(`UI\\${this.name}\\changed`, 0, "major");
      this.react("change", text);
    }
    return result;
  }
}
