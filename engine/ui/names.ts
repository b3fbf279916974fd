import type { Log } from "../log.ts";
import type { Widget } from "./widget.ts";

/** One registry for every scene and window. It ignores case, and leaves out names that start with `_`. */
export class Names {
  private readonly widgets = new Map<string, Widget>();
  private counter = 0;

  constructor(private readonly log: Log) {}

  find(name: string): Widget | undefined {
    return this.widgets.get(name.toLowerCase());
  }

  list(): string[] {
    return Array.from(this.widgets.values(), (widget) => widget.name);
  }

  /**
   * Gives the widget the name it asks for; or `<class>_<n>` if it asks for none, or for one that is taken. A
   * scene's root keeps its scene's name even then, but cannot be looked up by it.
   */
  register(widget: Widget): void {
    let name = widget.traits.name;
    if (this.find(name)) {
      this.log.problem("template", `scene ${widget.scene.name}: another element is already named ${name}`);
      widget.name = name;
      if (!widget.parent) return;
    }
    while (!name || this.find(name)) name = `${widget.className}_${++this.counter}`;
    widget.name = name;
    if (!name.startsWith("_")) this.widgets.set(name.toLowerCase(), widget);
  }

  release(widget: Widget): void {
    if (this.find(widget.name) === widget) this.widgets.delete(widget.name.toLowerCase());
  }
}
