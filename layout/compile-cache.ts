import { BoundedMap } from "./bounded-map.ts";
import { type ParsedLss, parseSheet } from "./sheet/parse-sheet.ts";
import type { Source } from "./source.ts";
import { compileTemplate, type Template, type TemplateContext } from "./template/template.ts";

/** The cache outlives the engines that fill it, and a compiled character takes about 50 bytes, so it keeps little. */
const MAX_FILES = 256;
const MAX_FILE_CHARACTERS = 32_000;
const MAX_TOTAL_CHARACTERS = 500_000;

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
  #charactersAdded = 0;

  sheet(source: Source): ParsedLss {
    const kept = this.#sheets.get(source.file);
    if (kept?.text === source.text) return kept;
    const parsed = parseSheet(source);
    if (this.#makeRoomFor(source)) this.#sheets.set(source.file, parsed);
    return parsed;
  }

  /** A template with a mistake or a warning is compiled each time, so that each library hears of that. */
  template(source: Source, context: TemplateContext): Template {
    // A compiled template holds on to the callbacks below. They reach the library only through `library`, which is
    // unset after compiling, or each kept template would keep a whole library in memory.
    let library: TemplateContext | undefined = context;
    const { pieces } = context;
    const kept = this.#templates.get(source.file);
    if (kept?.text === source.text && kept.roles.every(([tag, role]) => library?.roleOf(tag) === role)) {
      pieces.add(kept.pieceCount);
      return kept.template;
    }
    const roles = new Map<string, ReturnType<TemplateContext["roleOf"]>>();
    const piecesBefore = pieces.total;
    let isClean = true;
    const template = compileTemplate(source, {
      pieces,
      roleOf: (tag) => roles.set(tag, library?.roleOf(tag)).get(tag),
      report(problem) {
        isClean = false;
        library?.report(problem);
      },
      warn(message, at) {
        isClean = false;
        library?.warn?.(message, at);
      },
    });
    library = undefined;
    const pieceCount = pieces.total - piecesBefore;
    if (isClean && this.#makeRoomFor(source))
      this.#templates.set(source.file, { text: source.text, template, pieceCount, roles: [...roles] });
    return template;
  }

  /** Empties the cache if the file would take it past its ceiling. The answer is false for a file too long to keep. */
  #makeRoomFor({ text }: Source): boolean {
    if (text.length > MAX_FILE_CHARACTERS) return false;
    if (this.#charactersAdded + text.length > MAX_TOTAL_CHARACTERS) {
      this.#templates.clear();
      this.#sheets.clear();
      this.#charactersAdded = 0;
    }
    this.#charactersAdded += text.length;
    return true;
  }
}
