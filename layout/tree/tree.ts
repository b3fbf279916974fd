import type { ComponentClass } from "../component-class.ts";
import type { Fields } from "../value/value.ts";
import { BuildRecord } from "./build-record.ts";
import { Builder, screenElement } from "./builder.ts";
import type { Element } from "./element.ts";
import type { Instance, Runtime, ScopedTag } from "./instance.ts";

/** What carries over from one build of a shown class to the next: its instances, its mounts and its elements. */
export class Tree {
  readonly #shown: ComponentClass;
  readonly #runtime: Runtime;
  #record: BuildRecord | undefined;
  /** The tags with an `on-mount` or an `on-unmount` whose actions have been run, and those of the latest build. */
  #mounted: ReadonlyMap<string, ScopedTag> = new Map();
  #present = this.#mounted;

  constructor(shown: ComponentClass, runtime: Runtime) {
    this.#shown = shown;
    this.#runtime = runtime;
  }

  /** Gives the `screen` element. */
  build(props: Fields): Element {
    const runtime = this.#runtime;
    const builder = new Builder(runtime);
    Object.assign(runtime, { build: runtime.build + 1, invalidated: false, hasNewState: false });
    this.#record ??= new BuildRecord(this.#shown.name);
    const screen = builder.screen(this.#shown, props, this.#record);
    this.#present = builder.mounted;
    this.dropInstances(({ lastBuild }) => lastBuild !== runtime.build);
    return screen;
  }

  /** Makes the next build start from nothing, and gives an empty screen to show meanwhile. */
  dropElements(): Element {
    this.#record = undefined;
    return screenElement(this.#shown, this.#runtime);
  }

  dropInstances(unwanted: (instance: Instance) => boolean): void {
    for (const [id, instance] of this.#runtime.instances) {
      if (!unwanted(instance)) continue;
      instance.alive = false;
      this.#runtime.instances.delete(id);
    }
  }

  /** Gives the events now due, by key alone: mounts in document order, then unmounts with the names they last had. */
  takeMounts(): (ScopedTag & { readonly event: string })[] {
    const [before, now] = [this.#mounted, this.#present];
    this.#mounted = now;
    const due = (event: string, among: typeof now, unlessIn: typeof now) =>
      [...among].filter(([key]) => !unlessIn.has(key)).map(([, tag]) => ({ ...tag, event }));
    return before === now ? [] : [...due("mount", now, before), ...due("unmount", before, now)];
  }
}
