import { clamp, NORMAL_LINE_HEIGHT } from "../../layout/index.ts";
import type { Point } from "../../layout/shapes.ts";
import type { KeyEvent } from "../input/devices.ts";
import { meaningOf } from "../input/keys.ts";
import type { Button } from "../input/operation.ts";
import { heightOf, rectAt, widthOf } from "../surface/geometry.ts";
import { numberOf } from "../ui/blueprint.ts";
import { type Brush, inset, textWidth } from "../ui/brush.ts";
import { PALETTE } from "../ui/palette.ts";
import type { Traits } from "../ui/traits.ts";
import { Widget } from "../ui/widget.ts";
import { contentRect, globalRect } from "../ui/widget-geometry.ts";
import { CONTROL_TRAITS } from "./button.ts";
import { type Editing, pressEditKey } from "./edit-keys.ts";
import { EditLine } from "./edit-line.ts";

const EDIT_TRAITS: Traits = { ...CONTROL_TRAITS, signals: "all" };
const DOUBLE_CLICK_MS = 300;
/** The engine takes a press to be this far left of the pointer. */
const CARET_BIAS = 3;

export class EditBox extends Widget implements Editing {
  override readonly engineClass = "TUIEditBox";
  protected override readonly defaults = EDIT_TRAITS;
  readonly line = new EditLine(() => this.changed());
  readonly look = this.track({ password: false });
  #pressedAt = -Infinity;
  #selecting = false;

  override get hiddenState() {
    const { caret, start, end } = this.line;
    return { text: this.#shownText.toWellFormed(), caret, selection: `${start}..${end}` };
  }

  override onBuilt(): void {
    const { blueprint, line, look } = this;
    line.maxLength = this.ifRestated("maxlength", numberOf(blueprint.attribute("maxlength"))) ?? line.maxLength;
    look.password = this.ifRestated("password", blueprint.attribute("type") === "password") ?? look.password;
    line.store(this.ifRestated("value", blueprint.attribute("value")) ?? line.text);
  }

  override onFocus(gained: boolean): void {
    super.onFocus(gained);
    if (gained) this.line.selectAll();
  }

  override onButton(button: Button, down: boolean, pointer: Point): void {
    const offset = this.#offsetAt(pointer);
    super.onButton(button, down, pointer);
    if (button !== "left") return;
    const { now } = this.services.clock;
    this.#selecting = down && now - this.#pressedAt > DOUBLE_CLICK_MS;
    if (this.#selecting) this.line.moveTo(offset);
    else if (down) {
      this.line.selectAll();
      const { name: element, window } = this;
      this.services.events.emit?.({
        type: "double-click",
        window: window.name,
        element,
        afterMs: now - this.#pressedAt,
      });
    }
    if (down) this.#pressedAt = now;
  }

  override onMove(pointer: Point): void {
    super.onMove(pointer);
    this.#selecting &&= this.window.devices.buttons.has("left");
    if (this.#selecting) this.#edit(() => this.line.moveTo(this.#offsetAt(pointer), true));
  }

  override onCharacter(character: string): boolean {
    const { line } = this;
    return character < " " || this.#edit(() => line.type(character), line.selected !== "");
  }

  override onKey(event: KeyEvent): boolean {
    const name = meaningOf(event.key);
    if (name === "Enter") return this.#enter();
    if (name === "Escape") this.signal(`UI\\${this.name}\\Escape`, 0, "major");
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
    const origin = this.#textOrigin();
    const height = Math.round(brush.fontSize * NORMAL_LINE_HEIGHT);
    const top = content.top + Math.round((heightOf(content) - height) / 2);
    const span = (start: number, width: number) => rectAt(origin + this.#widthUpTo(start), top, width, height);
    const focused = this.isFocused;
    const ghost = line.text ? this.#completion : blueprint.attribute("placeholder");
    brush.within(inset({ ...globalRect(this), left: content.left, right: content.right }, -1, 0), () => {
      if (focused)
        brush.fill(span(line.start, this.#widthUpTo(line.end) - this.#widthUpTo(line.start)), PALETTE.selection);
      brush.text(ghost ?? "", span(0, 0), { ...blueprint.ink, alpha: 0.4 });
      brush.text(this.#shownText, span(0, 0), blueprint.ink);
      // The caret does not blink, so that two screenshots of one state are alike.
      if (focused) brush.fill(span(line.caret, 1), blueprint.ink);
    });
  }

  /** What the template offers to turn the text into. */
  get #completion(): string | undefined {
    const offer = this.blueprint.attribute("completion");
    return offer && offer !== this.line.text ? offer : undefined;
  }

  get #shownText(): string {
    return this.look.password ? "*".repeat(this.line.text.length) : this.line.text;
  }

  /** Enter is consumed only when it takes a completion, so that a dialog's hot key also fires. */
  #enter(): boolean {
    const { name } = this;
    const completion = this.#completion;
    const event = completion ? "AutoCompletion" : "Enter";
    if (completion) this.#edit(() => this.line.store(completion));
    this.signal(`UI\\${name}\\${event}`, 0, "major");
    this.signal(`UI\\Editbox\\${event}\\${name}`, 0, "major");
    if (!completion) this.react("submit", this.line.text.toWellFormed());
    return completion !== undefined;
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

  #widthUpTo(offset: number): number {
    return textWidth(this.services.adapters.font, this.#shownText.slice(0, offset), this.blueprint.fontSize);
  }

  /** Where the text starts: further left than the box when that keeps the caret in sight. */
  #textOrigin(): number {
    const content = contentRect(this);
    const caretX = this.isFocused ? this.#widthUpTo(this.line.caret) : 0;
    return content.left - clamp(caretX + 1 - widthOf(content), 0, caretX);
  }

  /** The boundary between characters that is nearest to the pointer. */
  #offsetAt(pointer: Point): number {
    const ems = (pointer.x - CARET_BIAS - this.#textOrigin()) / Math.floor(this.blueprint.fontSize);
    let [offset, pen] = [0, 0];
    for (const character of this.#shownText) {
      const advance = this.services.adapters.font.advance(character.codePointAt(0) ?? 0);
      if (pen + advance / 2 > ems) break;
      pen += advance;
      offset += character.length;
    }
    return offset;
  }
}
