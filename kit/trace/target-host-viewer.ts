import type { Point } from "../../layout/shapes.ts";
import { readDrawLine } from "../../protocol/preview/read-draw.ts";
import { type PreviewNode, readBox, readNodes, readRules } from "../../protocol/preview/read-inspection.ts";
import { splitWords } from "../../protocol/preview/words.ts";
import { quote } from "../../protocol/preview/write-words.ts";
import { messageOf } from "../../protocol/refusal.ts";
import type { DrawOp } from "../../render/draw-op.ts";
import type { ElementDetails, EntryFields } from "./format.ts";
import { HostWindow, type PainterSource } from "./host-window.ts";
import type { ElementView, Viewer, WindowView, WireLooker } from "./viewer.ts";
import { uniqueIds, wireElement } from "./wire-elements.ts";

interface TargetSession extends PainterSource {
  look(line: string): Promise<string>;
}

interface SeenFrame {
  readonly lines: readonly string[];
  readonly ops: readonly DrawOp[];
  readonly pointer: Point & { readonly buttons: number };
  readonly elements: ElementView[];
}

/**
 * Shows the last frame of someone else's host. The picture and the pointer are read from the studio's own exchange. The
 * tree is asked for, and so are the box and the rules of an element that someone has selected.
 */
export class TargetHostViewer implements Viewer, WireLooker {
  readonly wire = this;
  readonly #session: TargetSession;
  readonly #onProblem: (message: string) => void;
  readonly #window: HostWindow;
  readonly pictureFile: Viewer["pictureFile"];
  #request = "";
  #pointer = { x: -1, y: -1, buttons: 0 };
  /** The reply to the studio's last `frame`. It is read only if someone looks. */
  #frameLines: readonly string[] | undefined;
  #shown: SeenFrame | undefined;

  constructor(session: TargetSession, onProblem: (message: string) => void) {
    this.#session = session;
    this.#onProblem = onProblem;
    this.#window = new HostWindow(session);
    this.pictureFile = this.#window.pictureFile;
  }

  describe(): ReturnType<Viewer["describe"]> {
    const seconds = Number(this.#frameLines?.[0]?.split(" ")[1]) || 0;
    return {
      kind: "host",
      title: this.#shown?.elements[0]?.id ?? "",
      clock: "studio",
      frame: null,
      timeMs: seconds * 1000,
    };
  }

  windows(): WindowView[] {
    if (!this.#shown) return [];
    const { ops, pointer, elements } = this.#shown;
    const { w: width = 1920, h: height = 1080 } = elements[0]?.row().box ?? {};
    return [{ ...this.#window.showing(ops, { width, height }, pointer), elements: () => elements }];
  }

  hear({ type, line, lines }: EntryFields): boolean {
    if (type === "request") this.#request = String(line);
    if (type === "reset") this.#frameLines = this.#shown = undefined;
    if (type !== "answer" || !Array.isArray(lines) || lines.at(-1) !== "ok") return false;
    const [name, kind, x, y, buttons] = splitWords(this.#request, 5);
    if (name === "input" && kind === "pointer")
      this.#pointer = { x: Number(x), y: Number(y), buttons: Number(buttons) };
    if (name === "frame") this.#frameLines = lines;
    return name === "frame";
  }

  async look(elementId?: string): Promise<(() => void) | undefined> {
    const [lines, pointer] = [this.#frameLines, this.#pointer];
    if (!lines || (lines === this.#shown?.lines && elementId === undefined)) return undefined;
    try {
      const [tree, told] = await Promise.all([
        this.#ask("tree"),
        elementId === undefined ? {} : this.#describe(elementId),
      ]);
      const idOf = uniqueIds();
      const elements = readNodes(tree).map((node) => {
        const id = idOf(node.key);
        return elementOf(id, node, id === elementId ? told : {});
      });
      const ops =
        lines === this.#shown?.lines ? this.#shown.ops : lines.slice(1, lines.indexOf("end")).map(readDrawLine);
      return () => {
        this.#shown = { lines, ops, pointer, elements };
      };
    } catch (error) {
      this.#onProblem(`cannot look at the host: ${messageOf(error)}`);
      return undefined;
    }
  }

  async #ask(line: string): Promise<string[]> {
    return (await this.#session.look(line)).split("\n");
  }

  async #describe(key: string): Promise<Partial<ElementDetails>> {
    const [box, rules] = await Promise.all([this.#ask(`box ${quote(key)}`), this.#ask(`rules ${quote(key)}`)]);
    return {
      fields: Array.from(readBox(box)?.style ?? [], ([name, value]) => ({ name, value })),
      rules: readRules(rules).map(({ inline, file, line, selector, declarations }) => ({
        file,
        line,
        selector: inline ? 'style="…"' : selector,
        declarations: declarations.map(({ property, value }) => ({ name: property, value })),
      })),
    };
  }
}

function elementOf(id: string, node: PreviewNode, told: Partial<ElementDetails>): ElementView {
  const { depth, tag, classes, text, x, y, w, h } = node;
  const [type, box] = [[tag, ...classes].join("."), { x, y, w, h }];
  return wireElement(
    { id, depth, type, name: node.id, classes, text, box, order: 0, visible: true, enabled: true },
    told,
  );
}
