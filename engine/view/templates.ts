import {
  type ClassSource,
  type Conditions,
  describeProblem,
  isPassedOverByLudic,
  Library,
  type Place,
  plainText,
  Screen,
  type ScreenHooks,
  Source,
  type TagSpec,
  type TemplateProblem,
  type Value,
} from "../../layout/index.ts";
import { didYouMean } from "../../protocol/nearest.ts";
import { messageOf, Refusal } from "../../protocol/refusal.ts";
import type { SceneManifest } from "../app/manifest.ts";
import type { Services } from "../base/services.ts";
import { tracked } from "../base/tracked.ts";
import type { WidgetVocabulary } from "./tag.ts";
import { fromValue, toValue } from "./values.ts";

const TEMPLATE_FILE = /^(.*?)([^/]+)\.xml$/;
const LEFT_OPEN = /never closed$/;
const CLOSES_ANOTHER = /^<\/.* closes /;
const BLANK = "<div/>";

type Reporter = (problem: TemplateProblem) => void;

/** A function that actions can call, such as `switchTo`. It throws a `Refusal` if it cannot be obeyed. */
type BuiltInCall = (args: readonly Value[]) => void;

/** A scene that is showing a template now. */
interface ShownTemplate {
  readonly className: string;
  readonly conditions: Conditions;
}

/** The app's component classes, and the answers to their calls. */
export class Templates {
  readonly library: Library;
  readonly builtInCalls = new Map<string, BuiltInCall>();
  readonly #services: Services;
  readonly #scenes: readonly SceneManifest[];
  readonly #answers = new Map<string, (...args: unknown[]) => unknown>();
  #sources: ReadonlyMap<string, ClassSource> = new Map();
  readonly #tags = new Map<string, TagSpec>();
  readonly #state: { revision: number };

  constructor(
    services: Services,
    readonly vocabulary: WidgetVocabulary,
    scenes: readonly SceneManifest[],
    onChange: () => void,
  ) {
    this.#services = services;
    this.#scenes = scenes;
    this.#state = tracked({ revision: 0 }, onChange);
    this.library = this.#newLibrary(
      this.#tags,
      (problem) => services.log.problem("template", describeProblem(problem)),
      (problem) => services.log.warn(describeProblem(problem)),
    );
  }

  /** Grows when the classes are read again, or a call gets another answer. */
  get revision(): number {
    return this.#state.revision;
  }

  /** A mistake inside a template is reported and stops nothing; a missing template is a `Refusal`. */
  load(): void {
    this.#use(this.#readSources());
  }

  /** Reads the files again. If they have mistakes, those are returned and the running UI stays as it is. */
  reload(shown: readonly ShownTemplate[]): string[] {
    const { adapters, log } = this.#services;
    const mistakes = new Set<string>();
    adapters.app.forget();
    log.forgetProblems();
    try {
      const sources = this.#readSources();
      this.#tryOut(sources, shown, (problem) => mistakes.add(describeProblem(problem)));
      if (mistakes.size === 0) this.#use(sources);
    } catch (error) {
      mistakes.add(messageOf(error));
    }
    for (const mistake of mistakes) log.problem("template", mistake);
    if (mistakes.size === 0) this.#state.revision++;
    return [...mistakes];
  }

  answer(name: string, handler: (...args: unknown[]) => unknown): void {
    this.#answers.set(name, handler);
    this.#state.revision++;
  }

  /** A call that fails is reported and gives null. `acting` is false for a call in a hole. */
  call(className: string, name: string, args: readonly Value[], acting: boolean): Value {
    const answer = this.#answers.get(name);
    if (answer) return this.#ask(className, name, answer, args, acting);
    try {
      const builtIn = this.builtInCalls.get(name);
      if (!builtIn) {
        const known = [...this.builtInCalls.keys()];
        const advice = didYouMean(name, [...known, ...this.#answers.keys()]);
        throw new Refusal(
          `nothing answers it${advice || `; expected ${known.join(", ")}, or a name given to game.answer()`}`,
        );
      }
      if (!acting) throw new Refusal("it can be called only from an on-… action");
      builtIn(args);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.report(`${name}(): ${error.message}`, [`${name}('${plainText(args[0])}'`, `${name}(`], className);
    }
    return null;
  }

  /**
   * Reports a mistake that shows only as the game runs. Its place is where a template or a sheet first has one of the
   * `quotes`, which are tried in turn. The named class is searched before the others.
   */
  report(message: string, quotes: readonly string[], className = ""): void {
    const { log } = this.#services;
    if (!log.isNew(`${className}\n${message}`)) return;
    const classes = [this.#sources.get(className) ?? [], [...this.#sources.values()]].flat();
    const files = classes.flatMap(({ xml, lss }) => [xml, lss]);
    const places = quotes.flatMap((quote) =>
      files.flatMap((file) => (file.text.includes(quote) ? file.at(file.text.indexOf(quote)) : [])),
    );
    log.problem("template", describeProblem({ message, at: places[0] }));
  }

  #use(sources: ReadonlyMap<string, ClassSource>): void {
    this.#sources = sources;
    this.#offerTags(this.#tags, sources);
    fill(this.library, sources);
  }

  #ask(
    className: string,
    name: string,
    answer: (...args: unknown[]) => unknown,
    args: readonly Value[],
    acting: boolean,
  ): Value {
    const { log } = this.#services;
    const what = `the answer to ${name}()`;
    const given = log.guard(what, () => answer(...args.map(fromValue)));
    if (!(given instanceof Promise)) return log.guard(what, () => toValue(given)) ?? null;
    if (!acting) this.report(`${what} is a promise, which a hole cannot wait for`, [`${name}(`], className);
    return null;
  }

  /** Builds each shown scene from the sources, apart from the running game, to find their mistakes. */
  #tryOut(sources: ReadonlyMap<string, ClassSource>, shown: readonly ShownTemplate[], report: Reporter): void {
    // A file that an editor has half saved gives only warnings, so here they count as mistakes.
    const library = this.#newLibrary(this.#offerTags(new Map(), sources), report, report);
    fill(library, sources);
    for (const { className, conditions } of shown) {
      const hooks: ScreenHooks = { call: (caller, name, args) => this.call(caller, name, args, false) };
      new Screen({ library, className, lines: this.#services.adapters.lines, hooks }).update(conditions);
    }
  }

  /** Puts the vocabulary's tags in a map, but for those that give way to a component. A scene's template is none. */
  #offerTags(tags: Map<string, TagSpec>, sources: ReadonlyMap<string, ClassSource>): Map<string, TagSpec> {
    for (const [name, spec] of this.vocabulary.tags) tags.set(name, spec);
    for (const name of this.vocabulary.yieldingTags) {
      const file = sources.get(name)?.xml.file;
      if (file && !this.#scenes.some(({ ui }) => `${ui}.xml` === file)) tags.delete(name);
    }
    return tags;
  }

  #newLibrary(tags: ReadonlyMap<string, TagSpec>, onMistake: Reporter, onWarning: Reporter): Library {
    const report: Reporter = (problem) => (isPassedOverByLudic(problem.message) ? onWarning : onMistake)(problem);
    // The end of a template may close its tags, but a closing tag with another name is a slip that reshapes the tree.
    const warn = (message: string, at: Place): void => {
      if (CLOSES_ANOTHER.test(message)) onMistake({ message, at });
      else if (LEFT_OPEN.test(message)) onWarning({ message, at });
    };
    const { adapters, caches } = this.#services;
    const readFile = (path: string) => adapters.app.readText(path);
    const compiled = caches ? adapters.compiled : undefined;
    return new Library({ vocabulary: { ...this.vocabulary, tags }, readFile, report, warn, compiled });
  }

  /** A scene's class is named by its template's path. Every template beside one, or beside `app.json`, is a component. */
  #readSources(): Map<string, ClassSource> {
    const { app } = this.#services.adapters;
    const sources = new Map<string, ClassSource>();
    const read = (path: string): ClassSource => ({
      xml: new Source(`${path}.xml`, app.readText(`${path}.xml`)),
      lss: new Source(`${path}.lss`, app.has(`${path}.lss`) ? app.readText(`${path}.lss`) : ""),
    });
    const paths = this.#scenes.flatMap(({ ui }) => ui || []);
    for (const folder of new Set(["", ...paths.map((path) => path.replace(/[^/]*$/, ""))])) {
      for (const file of app.list()) {
        const [, inFolder, name] = TEMPLATE_FILE.exec(file) ?? [];
        if (name && inFolder === folder && !sources.has(name)) sources.set(name, read(folder + name));
      }
    }
    for (const { name, ui, stock } of this.#scenes) {
      if (!ui || sources.get(ui)?.xml.file === `${ui}.xml`) continue;
      if (stock?.template) sources.set(ui, { xml: new Source(ui, stock.template), lss: new Source(ui, "") });
      else if (app.has(`${ui}.xml`)) sources.set(ui, read(ui));
      else
        throw new Refusal(
          `scene ${name} needs the template ${ui}.xml; add it, or give the scene "ui": false in app.json`,
        );
    }
    return sources;
  }
}

/** A tag is known as a class only to templates read after it has been declared. */
function fill(library: Library, sources: ReadonlyMap<string, ClassSource>): void {
  for (const name of sources.keys()) library.declare(name);
  for (const [name, { xml, lss }] of sources) {
    const isEmpty = xml.text.trim() === "";
    if (isEmpty) library.options.report({ message: `the file is empty; expected at least ${BLANK}`, at: xml.at(0) });
    library.load(name, { xml: isEmpty ? new Source(`${name}.xml`, BLANK) : xml, lss });
  }
}
