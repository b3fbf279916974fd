import type { CompileCache } from "./compile-cache.ts";
import { type ClassSource, ComponentClass, type Definition, placeholderSource } from "./component-class.ts";
import { type NameBits, readsOf } from "./expression/reads.ts";
import { LimitExceeded, PieceCounter } from "./limits.ts";
import type { Complain, Report } from "./problem.ts";
import type { Keyframes } from "./sheet/keyframes.ts";
import { KeyframesTable } from "./sheet/keyframes-table.ts";
import { hashOfId, type LibraryUsage } from "./sheet/selector.ts";
import { EMPTY_SHEET, type Sheet, type SheetFile } from "./sheet/sheet.ts";
import { type ReadFile, SheetLoader } from "./sheet/sheet-loader.ts";
import { type Place, Source } from "./source.ts";
import { Motion } from "./style/motion.ts";
import { type PropertyTable, propertyTable } from "./style/properties/table.ts";
import { compileTemplate, type Template } from "./template/template.ts";
import type { Fields } from "./value/value.ts";
import type { TagSpec, Vocabulary } from "./vocabulary.ts";

export interface LibraryOptions {
  readonly vocabulary: Vocabulary;
  /** Reads the files that `@import` names. */
  readonly readFile: ReadFile;
  /** Is told of every mistake, each time it is met. */
  readonly report: Report;
  /** Is told of what a template does that is accepted but hardly ever meant. */
  readonly warn?: Complain;
  /** When this is false, a box's words have the empty key and a repeated `<each key>` goes unnoticed, as in ludic. */
  readonly uniqueKeys?: boolean;
  /** What other libraries have compiled. */
  readonly compiled?: CompileCache | undefined;
}

const DEFAULT_SHEET_FILE = "the default sheet";

/** The component classes of one engine or host, and what all their screens share. */
export class Library {
  readonly properties: PropertyTable;
  readonly defaultSheet: Sheet;
  readonly motion = new Motion();
  /** What the selectors of all the sheets read so far depend on. */
  readonly usage: LibraryUsage = { states: 0, contextStates: 0, positions: false, ids: new Set() };
  /** The `State` bits that can change more than the picture. */
  statesBeyondPaint = 0;
  /** The names that holes in stylesheets read. */
  sheetReads: NameBits = 0;
  /** This grows whenever a template, a stylesheet or a native changes. */
  definitionsVersion = 0;
  /** This grows whenever a model changes. */
  modelsVersion = 0;
  /** The last tag that any build visited. ludic reports most errors there. */
  lastVisited: Place | undefined;
  readonly #classes = new Map<string, ComponentClass>();
  readonly #natives = new Map<string, TagSpec>();
  readonly #sheets: SheetLoader;
  #filesVersion = 0;
  readonly #keyframes = new KeyframesTable();
  readonly #notedFiles = new WeakSet<SheetFile>();

  constructor(readonly options: LibraryOptions) {
    this.properties = propertyTable(options.vocabulary.properties);
    this.#sheets = new SheetLoader(options.readFile, options.report, options.compiled);
    this.defaultSheet = this.#readSheet(new Source(DEFAULT_SHEET_FILE, options.vocabulary.defaultSheet), "");
    this.#keyframes.setSheet(-1, this.defaultSheet);
  }

  /** Whether a class has a template, which may be only a placeholder. */
  has(name: string): boolean {
    return this.#classes.get(name)?.source !== undefined;
  }

  classNamed(name: string): ComponentClass {
    const found = this.#classes.get(name) ?? new ComponentClass(name, this.#classes.size);
    this.#classes.set(name, found);
    return found;
  }

  /** Makes a name a class, empty until it is loaded. A tag is only known as a class to templates read after this. */
  declare(name: string): void {
    this.classNamed(name).source ??= placeholderSource(name);
  }

  /** Registers a class or replaces it in place, and reads it at once. Its model and its instances stay. */
  load(name: string, source: ClassSource): Definition {
    const loaded = Object.assign(this.classNamed(name), { source, readAt: -1 });
    this.definitionsVersion++;
    return this.read(loaded);
  }

  modelOf(name: string): Fields | undefined {
    return this.#classes.get(name)?.model;
  }

  /** Only what reads a changed name is built again, so share with the old model whatever is equal. */
  setModel(name: string, model: Fields): void {
    if (model !== this.modelOf(name)) this.modelsVersion++;
    this.classNamed(name).model = model;
  }

  /** Makes every class read its text and its imports again at its next build. */
  filesChanged(): void {
    this.#filesVersion++;
    this.definitionsVersion++;
  }

  /** Declares a native tag, which wins over a class or a built-in element. Without a size it keeps its last one. */
  declareNative(tag: string, size = this.#natives.get(tag)?.size ?? { width: 0, height: 0 }): void {
    this.#natives.set(tag, { kind: "native", size });
    this.definitionsVersion++;
  }

  isNative(tag: string): boolean {
    return this.#natives.has(tag);
  }

  specOf(tag: string): TagSpec | undefined {
    return this.#natives.get(tag) ?? this.options.vocabulary.tags.get(tag);
  }

  keyframes(name: string): Keyframes | undefined {
    return this.#keyframes.find(name);
  }

  read(componentClass: ComponentClass): Definition {
    if (componentClass.definition && componentClass.readAt === this.#filesVersion) return componentClass.definition;
    const { xml, lss, importsBeside = lss.file } = componentClass.source ?? placeholderSource(componentClass.name);
    const pieces = new PieceCounter();
    const sheet = this.#readSheet(lss, importsBeside, pieces);
    componentClass.definition = { sheet, template: this.#readTemplate(xml, pieces) };
    componentClass.readAt = this.#filesVersion;
    this.#keyframes.setSheet(componentClass.order, sheet);
    return componentClass.definition;
  }

  #readSheet(source: Source, importsBeside: string, pieces = new PieceCounter()): Sheet {
    try {
      const sheet = source.text === "" ? EMPTY_SHEET : this.#sheets.load(source, importsBeside, pieces);
      for (const file of sheet) if (!this.#notedFiles.has(file)) this.#noteWhatIsRead(file);
      return sheet;
    } catch (error) {
      if (!(error instanceof LimitExceeded)) throw error;
      this.options.report({ message: error.message, at: source.at(0), reading: { sheet: source.file } });
      pieces.total = 0;
      return EMPTY_SHEET;
    }
  }

  #noteWhatIsRead(file: SheetFile): void {
    this.#notedFiles.add(file);
    for (const { selector, block } of file.rules) {
      const onlyPaints = block.declarations.every(({ name }) => this.properties.get(name)?.paintOnly);
      if (!onlyPaints) this.statesBeyondPaint |= selector.usage.states;
      this.usage.states |= selector.usage.states;
      this.usage.contextStates |= selector.usage.contextStates;
      this.usage.positions ||= selector.usage.positions;
      for (const id of selector.ids) this.usage.ids.add(hashOfId(id));
    }
    for (const { block } of [...file.rules, ...[...file.keyframes.values()].flat()])
      this.sheetReads |= readsOf(block.computed);
  }

  #readTemplate(source: Source, pieces = new PieceCounter()): Template {
    const { report, warn, vocabulary, compiled } = this.options;
    const roleOf = (tag: string): "element" | "component" | undefined => {
      if (this.specOf(tag) || vocabulary.reservedTags?.has(tag)) return "element";
      return this.has(tag) ? "component" : undefined;
    };
    try {
      const context = { roleOf, report, warn, pieces };
      return compiled ? compiled.template(source, context) : compileTemplate(source, context);
    } catch (error) {
      if (!(error instanceof LimitExceeded)) throw error;
      report({ message: error.message, at: source.at(0), reading: { tag: source.at(0) } });
      return this.#readTemplate(new Source(source.file, "<row/>"));
    }
  }
}
