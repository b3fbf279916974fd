import { tracked } from "../base/tracked.ts";

const DEFAULT_MAX_LENGTH = 240;

const separates = (character = "") => character <= " " || `.,;:!?"'()[]{}/\\|+-*=<>`.includes(character);

/** One line of text being edited: its caret, its selection and one step of undo. Offsets count UTF-16 units. */
export class EditLine {
  /** `anchor` is the selection's other end. It equals `caret` when nothing is selected. */
  readonly #state: { text: string; caret: number; anchor: number };
  maxLength = DEFAULT_MAX_LENGTH;
  #previousText = "";

  constructor(onChange: () => void) {
    this.#state = tracked({ text: "", caret: 0, anchor: 0 }, onChange);
  }

  get text(): string {
    return this.#state.text;
  }

  get caret(): number {
    return this.#state.caret;
  }

  get start(): number {
    return Math.min(this.caret, this.#state.anchor);
  }

  get end(): number {
    return Math.max(this.caret, this.#state.anchor);
  }

  get selected(): string {
    return this.text.slice(this.start, this.end);
  }

  /** Replaces the text on behalf of the game, which is no step to undo. The caret keeps its offset. */
  store(text: string): void {
    if (text === this.text) return;
    this.#state.text = text;
    this.moveTo(this.caret);
  }

  replaceAll(text: string): void {
    this.selectAll();
    this.#replaceSelection(text);
  }

  moveTo(offset: number, extending = false): void {
    this.#state.caret = Math.max(0, Math.min(offset, this.text.length));
    if (!extending) this.#state.anchor = this.caret;
  }

  selectAll(): void {
    this.#state.anchor = 0;
    this.#state.caret = this.text.length;
  }

  /** Does what Left (-1) or Right (1) does. Without Shift, a selection collapses to that end instead. */
  step(direction: -1 | 1, { byWord, extending }: { byWord: boolean; extending: boolean }): void {
    if (this.selected && !extending) this.moveTo(direction < 0 ? this.start : this.end);
    else this.moveTo(byWord ? this.#wordEdge(direction) : this.#neighbour(direction), extending);
  }

  /** Returns false if there is no room for the character. */
  type(character: string): boolean {
    const fits = this.selected !== "" || this.text.length < this.maxLength;
    if (fits) this.#replaceSelection(character);
    return fits;
  }

  /** Does what Backspace (-1) or Delete (1) does. */
  erase(direction: -1 | 1): void {
    if (!this.selected) this.moveTo(this.#neighbour(direction), true);
    if (this.selected) this.#replaceSelection("");
  }

  /** After pasting, the whole text is cut to the limit, and what was pasted stays selected. */
  paste(text: string): void {
    if (!text) return;
    const { start } = this;
    this.#replaceSelection(text);
    this.#state.text = this.text.slice(0, this.maxLength);
    this.moveTo(start);
    this.moveTo(start + text.length, true);
  }

  /** A second undo undoes the first. Before any change of the user's, it empties the line. */
  undo(): void {
    this.replaceAll(this.#previousText);
  }

  #replaceSelection(insertion: string): void {
    const { text, start, end } = this;
    this.#previousText = text;
    this.#state.text = text.slice(0, start) + insertion + text.slice(end);
    this.moveTo(start + insertion.length);
  }

  /** The offset one character from the caret. It is never between the halves of a surrogate pair. */
  #neighbour(direction: -1 | 1): number {
    const pairStart = direction < 0 ? this.caret - 2 : this.caret;
    return this.caret + direction * ((this.text.codePointAt(pairStart) ?? 0) > 0xffff ? 2 : 1);
  }

  /** The offset beyond any separators next to the caret, and beyond the word after them. */
  #wordEdge(direction: -1 | 1): number {
    let offset = this.caret;
    const next = () => this.text[direction < 0 ? offset - 1 : offset];
    while (next() !== undefined && separates(next())) offset += direction;
    while (!separates(next())) offset += direction;
    return offset;
  }
}
