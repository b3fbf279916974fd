/** What an edit box should hold after the client's keys, since no command reads it. */
export class TypedText {
  text = "";
  #caret = 0;
  #anchor = 0;

  selectAll(): void {
    [this.#anchor, this.#caret] = [0, this.text.length];
  }

  /** A click is taken to land after the text, as it does in a box that is mostly empty. */
  moveToEnd(): void {
    this.#anchor = this.#caret = this.text.length;
  }

  type(text: string): void {
    const [start, end] = [Math.min(this.#anchor, this.#caret), Math.max(this.#anchor, this.#caret)];
    this.text = this.text.slice(0, start) + text + this.text.slice(end);
    this.#anchor = this.#caret = start + text.length;
  }

  /** Gives whether an edit box consumes that key, which is written as `Ctrl+A` is. */
  press(keys: string): boolean {
    const key = keys.replace("Shift+", "");
    const places: Record<string, number> = {
      Home: 0,
      End: this.text.length,
      Left: this.#caret - 1,
      Right: this.#caret + 1,
    };
    const place = places[{ Backspace: "Left", Delete: "Right" }[key] ?? key];
    const moveCaret = () => {
      this.#caret = Math.max(0, Math.min(place ?? this.#caret, this.text.length));
    };
    if (keys === "Ctrl+A") this.selectAll();
    else if (key === "Backspace" || key === "Delete" || keys === "Ctrl+X") {
      if (this.#anchor === this.#caret) moveCaret();
      this.type("");
    } else if (place === undefined) return key.length === 1 || key === "Space";
    else {
      moveCaret();
      if (key === keys) this.#anchor = this.#caret;
    }
    return true;
  }
}
