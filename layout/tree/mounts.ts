import { runHandlers, type ScopedTag } from "./instance.ts";

/** Tracks, by key alone, the tags that have an `on-mount` or an `on-unmount`. */
export class Mounts {
  #told: ReadonlyMap<string, ScopedTag> = new Map();
  /** Those of the latest build. */
  present = this.#told;

  /** The actions now due: mounts in document order, then unmounts with the names their tags last had. */
  takeDue(): (() => void)[] {
    const told = this.#told;
    const present = this.present;
    if (told === present) return [];
    this.#told = present;
    const due = (event: string, among: typeof told, unlessIn: typeof told): (() => void)[] =>
      [...among]
        .filter(([key]) => !unlessIn.has(key))
        .map(
          ([, { template, scope }]) =>
            () =>
              runHandlers(template.handlers, event, scope),
        );
    return [...due("mount", present, told), ...due("unmount", told, present)];
  }
}
