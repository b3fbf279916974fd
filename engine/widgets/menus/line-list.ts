import type { Widget } from "../../ui/widget.ts";
import { MenuLine, Separator } from "./line.ts";

/** The lines of a panel, or the headings of a bar: which is current, how keys move among them, and their names. */
export class LineList {
  readonly #holder: Widget;
  readonly #state: { current: MenuLine | undefined };
  #needsReview = false;

  /** `state` must be tracked by the holder. */
  constructor(holder: Widget, state: { current: MenuLine | undefined }) {
    this.#holder = holder;
    this.#state = state;
  }

  /** A line that has been hidden, disabled or removed is current no longer. */
  get current(): MenuLine | undefined {
    const { current } = this.#state;
    return current?.isSelectable ? current : undefined;
  }

  set current(line: MenuLine | undefined) {
    this.#state.current = line;
  }

  get visible(): (MenuLine | Separator)[] {
    return this.#holder.children.filter(isMenuContent).filter(({ traits }) => traits.visible);
  }

  /** The first (1) or the last (-1) line that can be current. */
  end(direction: 1 | -1): MenuLine | undefined {
    return this.#search(direction > 0 ? -1 : 0, direction);
  }

  /** The next (1) or the previous (-1) line that can be current, wrapping round. From none, it is the first or the last. */
  neighbour(direction: 1 | -1): MenuLine | undefined {
    return this.current ? this.#search(this.current.rank, direction) : this.end(direction);
  }

  /** The next line after the current one that has the mnemonic, and whether no other has it. */
  withMnemonic(character: string): { line: MenuLine; isOnly: boolean } | undefined {
    const lines = this.#holder.children.filter(isSelectable).filter((line) => line.hasMnemonic(character));
    const line = lines.find(({ rank }) => rank > (this.current?.rank ?? -1)) ?? lines[0];
    return line && { line, isOnly: lines.length === 1 };
  }

  noteRebuilt(): void {
    this.#needsReview = true;
  }

  /** After a rebuild, renames the lines whose captions have changed, and reports what does not belong among them. */
  review(): void {
    if (!this.#needsReview) return;
    this.#needsReview = false;
    const { children, host } = this.#holder;
    host.reviewNames(children.flatMap(namedBy));
    for (const child of children) {
      const tag = child.blueprint.element?.tag;
      if (!isMenuContent(child) && tag !== "menuitem" && tag !== "separator")
        child.reportMistake(`a menu cannot hold <${tag}>`);
    }
  }

  #search(from: number, direction: 1 | -1): MenuLine | undefined {
    const { children } = this.#holder;
    for (let step = 1; step <= children.length; step++) {
      const child = children.at((from + direction * step) % children.length);
      if (child && isSelectable(child)) return child;
    }
    return undefined;
  }
}

const isMenuContent = (widget: Widget) => widget instanceof MenuLine || widget instanceof Separator;

function isSelectable(widget: Widget): widget is MenuLine {
  return widget instanceof MenuLine && widget.isSelectable;
}

/** A line and all that takes its name from it. Its panel is among those even while it is open, as a child of the root. */
function namedBy(line: Widget): Widget[] {
  const panel = line.contentHolder;
  return panel === line ? [line] : [line, panel, ...panel.children.flatMap(namedBy)];
}
