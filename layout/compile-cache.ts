import { BoundedMap } from "./bounded-map.ts";
import { type ParsedLss, parseSheet } from "./sheet/parse-sheet.ts";
import type { Source } from "./source.ts";
import { compileTemplate, type Template, type TemplateContext } from "./template/template.ts";

/** The cache outlives the engines that fill it, so it keeps only so many files, and no long one. */
const MAX_FILES = 256;
const MAX_CHARACTERS = 32_000;

interface CompiledTemplate {
  readonly text: string;
  readonly template: Template;
  readonly pieceCount: number;
  /** What each of its tags was taken for. Another library may know other classes. */
  readonly roles: readonly (readonly [string, ReturnType<TemplateContext["roleOf"]>])[];
}

/**
 * Templates and sheets that have been compiled, by file name, for libraries that read the same files again. A test suite
 * starts one app hundreds of times. What is compiled depends on nothing but its text and the roles of its tags.
 */
export class CompileCache {
  readonly #templates = new BoundedMap<string, CompiledTemplate>(MAX_FILES);
  readonly #sheets = new BoundedMap<string, ParsedLss>(MAX_FILES);

  sheet(source: Source): ParsedLss {
    const kept = this.#sheets.get(source.file);
    if (kept?.text === source.text) return kept;
    const parsed = parseSheet(source);
    if (source.text.length <= MAX_CHARACTERS) this.#sheets.set(source.file, parsed);
    return parsed;
  }

  /** A template with a mistake or a warning is compiled each time, so that each library hears of that. */
  template(source: Source, { roleOf, report, warn, pieces }: TemplateContext): Template {
    const kept = this.#templates.get(source.file);
    if (kept?.text === source.text && kept.roles.every(([tag, role]) => roleOf(tag) === role)) {
      pieces.add(kept.pieceCount);
      return kept.template;
    }
    const roles = new Map<string, ReturnType<typeof roleOf>>();
    const piecesBefore = pieces.total;
    let isKept = source.text.length <= MAX_CHARACTERS;
    const template = compileTemplate(source, {
      pieces,
      roleOf: (tag) => roles.set(tag, roleOf(tag)).get(tag),
      report(problem) {
        isKept = false;
        report(problem);
      },
      warn(message, at) {
        isKept = false;
        warn?.(message, at);
      },
    });
    const pieceCount = pieces.total - piecesBefore;
    if (isKept) this.#templates.set(source.file, { text: source.text, template, pieceCount, roles: [...roles] });
    return template;
  }
}
