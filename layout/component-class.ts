import { Source } from "./source.ts";
import type { Sheet } from "./style/sheet.ts";
import type { Template } from "./template/template.ts";
import { type Fields, NO_FIELDS } from "./value/value.ts";

export interface ClassSource {
  readonly xml: Source;
  readonly lss: Source;
  /** The path that the stylesheet's imports are found beside; by default its own. */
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
  /** What was made of the source when it was last read. */
  definition: Definition | undefined;
  /** The library's count of changed files when that was. */
  readAt = -1;

  constructor(readonly name: string) {}
}

/** What stands in for a class until it is loaded. */
export function placeholderSource(name: string): ClassSource {
  return { xml: new Source(`${name}.xml`, "<row/>"), lss: new Source(`${name}.lss`, "") };
}
