import type { Services } from "../base/services.ts";

interface UpdatedView {
  /** Whether its model, its canvas or its templates have changed, and not only some of its widgets. */
  readonly hasChangedAsAWhole: boolean;
  update(forPicture: boolean): void;
}

/**
 * Knows which views have changed, and brings them up to date when their widgets are next needed. The two ways to reach a
 * widget, `Scene.root` and the registry, both call `flush`, so a reader has nothing to remember.
 */
export class Updates {
  readonly #views = new Set<UpdatedView>();
  readonly #changed = new Set<UpdatedView>();
  readonly #services: Services;
  #flushedAt = 0;
  #isFlushing = false;
  #isHolding = false;

  constructor(services: Services) {
    this.#services = services;
  }

  add(view: UpdatedView): void {
    this.#views.add(view);
    this.#changed.add(view);
  }

  remove(view: UpdatedView): void {
    this.#views.delete(view);
    this.#changed.delete(view);
  }

  changed(view: UpdatedView): void {
    this.#changed.add(view);
  }

  /** A hover or a press that can alter only colours is left out, unless the update is `forPicture`. */
  flush({ forPicture } = { forPicture: false }): void {
    const { caches, clock } = this.#services;
    // With the caches off, no view is trusted to have said that it changed for longer than a frame.
    const updatesAll = forPicture || (!caches && this.#flushedAt !== clock.now);
    if (this.#isFlushing || (this.#changed.size === 0 && !updatesAll)) return;
    this.#isFlushing = true;
    this.#flushedAt = clock.now;
    try {
      for (const view of this.#views) {
        if (this.#isHolding ? !view.hasChangedAsAWhole : !updatesAll && !this.#changed.has(view)) continue;
        view.update(forPicture);
        if (!view.hasChangedAsAWhole) this.#changed.delete(view);
      }
    } finally {
      this.#isFlushing = false;
    }
  }

  /** What `write` does to widgets causes no layout meanwhile. The real engine, too, lays out only when it draws. */
  holdLayout<Result>(write: () => Result): Result {
    const wasHolding = this.#isHolding;
    this.#isHolding = true;
    try {
      return write();
    } finally {
      this.#isHolding = wasHolding;
    }
  }
}
