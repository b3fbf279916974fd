const DEFAULT_MAX_LENGTH = 240;

const separates = (character = "") => character <= " " || `.,;:!?"'()[]{}/\\|+-*=<>`.includes(character);

/** One line of text being edited: its caret, its selection and one step of undo. Offsets count UTF-16 units. */
export class EditLine {
  text = "";
  maxLength = DEFAULT_MAX_LENGTH;
  caret = 0;
  /** The selection's other end; equal to the caret when nothing is selected. */
  anchor = 0;
  private previousText: string | undefined;

  get start(): number {
    return Math.min(this.caret, this.anchor);
  }

  get end(): number {
    return Math.max(this.caret, this.anchor);
  }

  get selected(): string {
    return this.text.slice(this.start, this.end);
  }

  /** A change that is not the user's. */
  store(text: string): void {
    if (text === this.text) return;
    this.text = text;
    this.moveTo(text.length);
  }

  moveTo(offset: number, extending = false): void {
    this.caret = Math.max(0, Math.min(offset, this.text.length));
    if (!extending) this.anchor = this.caret;
  }

  selectAll(): void {
    this.anchor = 0;
    this.caret = this.text.length;
  }

  /** Left (-1) or Right (1). Without Shift, a selection collapses to that end instead. */
  step(direction: -1 | 1, { byWord, extending }: { byWord: boolean; extending: boolean }): void {
    if (this.selected && !extending) this.moveTo(direction < 0 ? this.start : this.end);
    else this.moveTo(byWord ? this.wordEdge(direction) : this.neighbour(direction), extending);
  }

  type(character: string): void {
    if (this.selected || this.text.length < this.maxLength) this.replaceSelection(character);
  }

  /** Backspace (-1) or Delete (1). */
  erase(direction: -1 | 1): void {
    if (!this.selected) this.moveTo(this.neighbour(direction), true);
    if (this.selected) this.replaceSelection("");
  }

  /** The whole text is then cut to the limit, and what was pasted stays selected. */
  paste(text: string): void {
    if (!text) return;
    const { start } = this;
    this.replaceSelection(text);
    this.text = this.text.slice(0, this.maxLength);
    this.moveTo(start);
    this.moveTo(start + text.length, true);
  }

  /** A second undo undoes the first. */
  undo(): void {
    const { text, previousText } = this;
    if (previousText === undefined) return;
    this.store(previousText);
    this.previousText = text;
  }

  private replaceSelection(insertion: string): void {
    const { text, start, end } = this;
    this.previousText = text;
    this.text = text.slice(0, start) + insertion + text.slice(end);
    this.moveTo(start + insertion.length);
  }

  /** One character along, never between the halves of a surrogate pair. */
  private neighbour(direction: -1 | 1): number {
    const pairStart = direction < 0 ? this.caret - 2 : this.caret;
    return this.caret + direction * ((this.text.codePointAt(pairStart) ?? 0) > 0xffff ? 2 : 1);
  }

  /** Past any separators, then past the word beyond them. */
  private wordEdge(direction: -1 | 1): number {
    let offset = this.caret;
    const next = () => this.text[direction < 0 ? offset - 1 : offset];
    while (next() !== undefined && separates(next())) offset += direction;
    while (!separates(next())) offset += direction;
    return offset;
  }
}
