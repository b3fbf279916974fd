import type { Keyframes } from "./keyframes.ts";
import type { Sheet } from "./sheet.ts";

/** The `@keyframes` of all classes, which share their names. Of two with one name, the earlier class's is used. */
export class KeyframesTable {
  /** Each class's sheet, by the order in which the classes were named. */
  readonly #sheets = new Map<number, Sheet>();
  readonly #byName = new Map<string, { readonly order: number; readonly stops: Keyframes }>();
  /** Set when a class has been read again, and may have lost keyframes that a later class has too. */
  #outdated = false;

  setSheet(order: number, sheet: Sheet): void {
    this.#outdated ||= this.#sheets.get(order)?.some(({ keyframes }) => keyframes.size > 0) ?? false;
    this.#sheets.set(order, sheet);
    if (!this.#outdated) this.#add(order, sheet);
  }

  find(name: string): Keyframes | undefined {
    if (this.#outdated) {
      this.#outdated = false;
      this.#byName.clear();
      for (const [order, sheet] of this.#sheets) this.#add(order, sheet);
    }
    return this.#byName.get(name)?.stops;
  }

  #add(order: number, sheet: Sheet): void {
    for (const { keyframes } of sheet) {
      for (const [name, stops] of keyframes)
        if (order < (this.#byName.get(name)?.order ?? Number.POSITIVE_INFINITY))
          this.#byName.set(name, { order, stops });
    }
  }
}
