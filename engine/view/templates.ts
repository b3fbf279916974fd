import {
  type ClassSource,
  describeProblem,
  Library,
  type Place,
  Screen,
  type ScreenHooks,
  Source,
  type TemplateProblem,
  type Value,
} from "../../layout/index.ts";
import { messageOf, Refusal } from "../../protocol/refusal.ts";
import type { Game } from "../game.ts";
import type { Scene } from "../scenes/scene.ts";
import { BUILT_IN_CALLS, runBuiltInCall } from "./calls.ts";
import { fromValue, toValue } from "./values.ts";
import { VOCABULARY } from "./vocabulary.ts";

const TEMPLATE_FILE = /^([^/]+)\.xml$/;
const BLANK = "<div/>";

/** The app's component classes, and the answers to their calls. */
export class Templates {
  readonly library: Library;
  private readonly answers = new Map<string, (...args: unknown[]) => unknown>();

  constructor(private readonly game: Game) {
    this.library = this.newLibrary((problem) => game.log.problem("template", describeProblem(problem)));
  }

  /** A mistake inside a template is reported and stops nothing; a missing template is a `Refusal`. */
  load(): void {
    fill(this.library, this.readSources());
  }

  /** A mistake leaves the running UI as it is. */
  reload(): string[] {
    const { adapters, log } = this.game;
    const mistakes = new Set<string>();
    adapters.app.forget();
    log.forgetProblems();
    try {
      const sources = this.readSources();
      this.rehearse(sources, (problem) => mistakes.add(describeProblem(problem)));
      if (mistakes.size === 0) fill(this.library, sources);
    } catch (error) {
      mistakes.add(messageOf(error));
    }
    for (const mistake of mistakes) log.problem("template", mistake);
    if (mistakes.size === 0) this.invalidate();
    return [...mistakes];
  }

  answer(name: string, handler: (...args: unknown[]) => unknown): void {
    this.answers.set(name, handler);
    this.invalidate();
  }

  /** A call that fails is reported and gives null. */
  call(scene: Scene, name: string, args: readonly Value[], acting: boolean): Value {
    const { game } = this;
    const answer = this.answers.get(name);
    if (answer) return game.log.guard(`the answer to ${name}()`, () => toValue(answer(...args.map(fromValue)))) ?? null;
    try {
      if (!acting && BUILT_IN_CALLS.includes(name)) throw new Refusal("it can be called only from an on-… action");
      if (!runBuiltInCall(game, name, args)) {
        throw new Refusal(
          `nothing answers it; expected ${BUILT_IN_CALLS.join(", ")}, or a name given to game.answer()`,
        );
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      game.log.problem("template", `scene ${scene.name}: ${name}(): ${error.message}`);
    }
    return null;
  }

  private invalidate(): void {
    for (const { view } of this.game.scenes) view?.invalidate();
  }

  /** Reads the files and builds each open scene from them, apart from the running game. */
  private rehearse(sources: ReadonlyMap<string, ClassSource>, report: (problem: TemplateProblem) => void): void {
    // An editor caught in the middle of saving leaves a file that the lenient reader would accept.
    const library = this.newLibrary(
      report,
      (message, at) => message.endsWith("never closed") && report({ message, at }),
    );
    fill(library, sources);
    for (const scene of this.game.scenes) {
      const { view, manifest } = scene;
      if (!view || !manifest.ui) continue;
      const hooks: ScreenHooks = { call: (_className, name, args) => this.call(scene, name, args, false) };
      new Screen({ library, className: manifest.ui, lines: this.game.adapters.lines, hooks }).update(view.conditions());
    }
  }

  private newLibrary(
    report: (problem: TemplateProblem) => void,
    doubt?: (message: string, at: Place) => void,
  ): Library {
    const readFile = (path: string) => this.game.adapters.app.readText(path);
    return new Library({ vocabulary: VOCABULARY, readFile, report, doubt });
  }

  private readSources(): Map<string, ClassSource> {
    const { adapters, scenes } = this.game;
    const files = new Set(adapters.app.list());
    const read = (file: string) => new Source(file, files.has(file) ? adapters.app.readText(file) : "");
    const names = [...files].flatMap((file) => TEMPLATE_FILE.exec(file)?.[1] ?? []);
    const lacking = scenes.find(({ manifest }) => manifest.ui && !names.includes(manifest.ui));
    if (lacking) {
      const { name, ui } = lacking.manifest;
      throw new Refusal(
        `scene ${name} needs the template ${ui}.xml; add it, or give the scene "ui": false in app.json`,
      );
    }
    return new Map(names.map((name) => [name, { xml: read(`${name}.xml`), lss: read(`${name}.lss`) }]));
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
