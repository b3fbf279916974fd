import type { Element } from "../layout/index.ts";
import type { Stage } from "./stage.ts";

/** The elements that are kept of all the classes that are no longer shown. */
const MAX_HIDDEN_ELEMENTS = 50_000;
/** What a screen counts for besides its elements, so that no more than a thousand are kept. */
const ELEMENTS_PER_SCREEN = 50;

const countElements = ({ built, dropped }: Element): number =>
  built.reduce((sum, child) => sum + countElements(child), 1 + dropped.length);

/** A stage for each class that has had a frame, in the order of their first frames. */
export class Stages {
  /** The class that `show` named, which may not have had a frame yet. */
  shownName: string | undefined;
  /** The stage that ran the last frame. */
  last: Stage | undefined;
  readonly #byName = new Map<string, Stage>();
  /** The size of each stage but the last, as it was when another took over. */
  readonly #hidden = new Map<Stage, number>();
  readonly #create: (className: string) => Stage;

  constructor(create: (className: string) => Stage) {
    this.#create = create;
  }

  get all(): Iterable<Stage> {
    return this.#byName.values();
  }

  get shown(): Stage | undefined {
    return this.shownName === undefined ? undefined : this.#byName.get(this.shownName);
  }

  /** Gives the stage that is to run the next frame, and forgets those shown longest ago if they are over the limit. */
  enter(className: string): Stage {
    const stage = this.#byName.get(className) ?? this.#create(className);
    if (stage === this.last) return stage;
    if (this.last) this.#hidden.set(this.last, ELEMENTS_PER_SCREEN + countElements(this.last.screen.root));
    this.#hidden.delete(stage);
    let kept = 0;
    for (const [other, size] of [...this.#hidden].reverse()) {
      kept += size;
      if (kept > MAX_HIDDEN_ELEMENTS && this.#hidden.delete(other)) this.#byName.delete(other.screen.root.key);
    }
    this.#byName.set(className, stage);
    this.last = stage;
    return stage;
  }
}
