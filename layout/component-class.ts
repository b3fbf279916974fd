import { changedNames, type NameBits } from "./expression/reads.ts";
import type { Sheet } from "./sheet/sheet.ts";
import { Source } from "./source.ts";
import type { Template } from "./template/template.ts";
import { type Fields, NO_FIELDS } from "./value/value.ts";

export interface ClassSource {
  readonly xml: Source;
  readonly lss: Source;
  /** The stylesheet's imports are found beside this path, which by default is the stylesheet's own. */
  readonly importsBeside?: string;
}

export interface Definition {
  readonly template: Template;
  readonly sheet: Sheet;
}

/** A component class. It exists as soon as it is named, so that a model can come before its template. */
export class ComponentClass {
  model: Fields = NO_FIELDS;
  source: ClassSource | undefined;
  /** The template and the sheet that were compiled from the source when it was last read. */
  definition: Definition | undefined;
  /** The library's version of the files when the source was last read. */
  readAt = -1;

  #lastComparison: { readonly before: Fields; readonly now: Fields; readonly bits: NameBits } | undefined;

  constructor(
    readonly name: string,
    /** How many classes were named before this one. */
    readonly order: number,
  ) {}

  /** Gives the names that differ from an earlier model. Every instance asks this, so the last answer is kept. */
  changesSince(before: Fields): NameBits {
    if (before === this.model) return 0;
    if (this.#lastComparison?.before !== before || this.#lastComparison.now !== this.model) {
      this.#lastComparison = { before, now: this.model, bits: changedNames(before, this.model) };
    }
    return this.#lastComparison.bits;
  }
}

/** Gives the empty source that a class has until it is loaded. */
export function placeholderSource(name: string): ClassSource {
  return { xml: new Source(`${name}.xml`, "<row/>"), lss: new Source(`${name}.lss`, "") };
}
