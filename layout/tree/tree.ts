import type { ComponentClass } from "../component-class.ts";
import type { Library } from "../library.ts";
import type { Fields } from "../value/value.ts";
import { BuildRecord } from "./build-record.ts";
import { Builder, screenElement } from "./builder.ts";
import type { Element } from "./element.ts";
import type { Instance, Runtime } from "./instance.ts";
import { Mounts } from "./mounts.ts";

/** What carries over from one build of a shown class to the next: its instances, its mounts and its elements. */
export class Tree {
  readonly mounts = new Mounts();
  readonly #instances = new Map<string, Instance>();
  #record: BuildRecord;
  #builds = 0;
  readonly #shown: ComponentClass;
  readonly #library: Library;
  readonly #runtime: Runtime;

  constructor(shown: ComponentClass, library: Library, runtime: Runtime) {
    this.#shown = shown;
    this.#library = library;
    this.#runtime = runtime;
    this.#record = new BuildRecord(shown.name);
  }

  /** Gives the `screen` element. */
  build(props: Fields, keepsUnchanged: boolean): Element {
    const library = this.#library;
    const runtime = this.#runtime;
    const instances = this.#instances;
    const build = ++this.#builds;
    const builder = new Builder({ library, runtime, instances, build, keepsUnchanged });
    const screen = builder.screen(this.#shown, props, this.#record);
    this.mounts.present = builder.mounted;
    this.dropInstances((instance) => instance.lastBuild !== build);
    return screen;
  }

  /** Makes the next build start from nothing, and gives an empty screen to show meanwhile. */
  dropElements(): Element {
    this.#record = new BuildRecord(this.#shown.name);
    return screenElement(this.#shown, this.#runtime);
  }

  dropInstances(unwanted: (instance: Instance) => boolean): void {
    for (const [id, instance] of this.#instances) {
      if (!unwanted(instance)) continue;
      instance.alive = false;
      this.#instances.delete(id);
    }
  }
}
