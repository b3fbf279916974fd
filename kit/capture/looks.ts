import { readResult } from "../../client/robot/commands.ts";
import type { RawRequest } from "../../client/robot/connection.ts";
import { isKind } from "../../client/robot/kinds.ts";
import type { InputState } from "../../client/robot/read-state.ts";
import { nodeOf, rootOf, subtreeOf, TreeReader, type UiNode } from "../../client/robot/ui-tree.ts";
import { type View, viewOf, viewRequests } from "../../client/robot/view.ts";
import { isMainWindow } from "../../protocol/robot/commands.ts";
import type { IncomingAnswer } from "../../protocol/robot/read-answers.ts";
import type { WireRequest } from "../../protocol/robot/read-requests.ts";

/** What one look found, all in the same frame. */
export interface Sighting {
  readonly view: View;
  /** The roots of the known scenes of other windows. One is undefined while its window is closed. */
  readonly otherRoots: ReadonlyMap<string, UiNode | undefined>;
  /** Every element that was listed, by its name in lower case. */
  readonly nodes: ReadonlyMap<string, UiNode>;
  /** The input state of each open window, by the name that the client calls it; the main one's is `""`. */
  readonly states: ReadonlyMap<string, InputState>;
  readonly frame: number;
  readonly fps: number;
  /** Whether the scenes and elements are exactly those of the look before. */
  readonly isAsBefore: boolean;
}

/** Requests that only read the game, and how to make sense of their answers. */
export interface Look {
  readonly requests: readonly RawRequest[];
  /** Undefined if the game has grown too deep for these requests, so that another look is needed. */
  read(answers: readonly IncomingAnswer[]): Sighting | undefined;
}

/** A batch is answered within one frame of the game, so these keep it from stuttering. */
const [MAX_DESCRIBED, MAX_BARS] = [2000, 300];

/** Plans looks at a game. No command lists other windows, so it learns of them from what the client names. */
export class Looks {
  readonly #trees = new TreeReader();
  readonly #windows = new Map([["", ""]]);
  readonly #otherScenes: Set<string>;
  readonly #undescribed: Set<string>;
  /** Names that may belong to an element in a scene that is not yet known. */
  readonly #leads = new Set<string>();
  #bars: string[] = [];
  #last: (Pick<Sighting, "view" | "otherRoots" | "nodes"> & { listed: readonly IncomingAnswer[] }) | undefined;
  #isBehind = true;

  constructor(otherScenes: readonly string[], undescribed: Set<string>) {
    this.#otherScenes = new Set(otherScenes);
    this.#undescribed = undescribed;
  }

  /** Whether another look is needed before the client's input can be understood. */
  get isBehind(): boolean {
    return this.#isBehind || this.#leads.size > 0;
  }

  /** The key of a request's window in `Sighting.states`. */
  windowOf({ params }: WireRequest): string {
    const name = params.get("WINDOW") ?? "";
    return isMainWindow(name) ? "" : (this.#windows.get(name.toLowerCase()) ?? name);
  }

  /** Follows up the windows, scenes and elements that a request of the client's names. */
  overhear(request: WireRequest, answer?: IncomingAnswer): void {
    const { command, params } = request;
    const window = /^(input|mouse|key)\./.test(command) ? this.windowOf(request) : "";
    this.#windows.set(window.toLowerCase(), window);
    if (answer?.ok)
      this.#follow(
        command === "ui.element" ? params.get("NAME") : command === "ui.tree" ? params.get("SCENE") : undefined,
      );
  }

  plan(): Look {
    const [windows, scenes, leads] = [[...this.#windows.values()], [...this.#otherScenes], [...this.#leads]];
    const described = [...new Set([...this.#bars, ...[...this.#undescribed].slice(0, MAX_DESCRIBED)])];
    for (const name of described) this.#undescribed.delete(name);
    this.#leads.clear();
    this.#isBehind = false;
    const groups: RawRequest[][] = [
      [["fps"]],
      windows.map((window) => ["input.state", { WINDOW: window || undefined }]),
      leads.map((NAME) => ["ui.element", { NAME, HIERARCHY: true }]),
      described.map((NAME) => ["ui.element", { NAME }]),
      viewRequests(this.#trees.requests()),
      ...scenes.map((scene) => this.#trees.requests(scene)),
    ];
    const read = (answers: readonly IncomingAnswer[]): Sighting | undefined => {
      const unread = [...answers];
      const [[pace] = [], inputs = [], followed = [], ...listed] = groups.map(({ length }) => unread.splice(0, length));
      const isAsBefore = this.#last !== undefined && haveSameLines(listed.flat(), this.#last.listed);
      const last = isAsBefore ? this.#last : this.#readListings(listed, scenes);
      this.#isBehind ||= !last;
      if (!last) return undefined;
      this.#last = { ...last, listed: listed.flat() };
      for (const answer of followed.filter(({ ok }) => ok)) {
        const { name } = rootOf(nodeOf(readResult(["ui.element"], answer)));
        if (last.nodes.has(name.toLowerCase())) continue;
        this.#isBehind ||= !this.#otherScenes.has(name);
        this.#otherScenes.add(name);
      }
      const states = new Map(
        windows.flatMap((window, at) => (inputs[at]?.ok ? [[window, readResult(["input.state"], inputs[at])]] : [])),
      );
      for (const [window, { under, focus }] of states)
        for (const name of window ? [under, focus] : []) this.#follow(name);
      const { frameNum, smoothFPS } = readResult(["fps"], pace);
      return {
        view: last.view,
        otherRoots: last.otherRoots,
        nodes: last.nodes,
        states,
        frame: frameNum,
        fps: smoothFPS,
        isAsBefore,
      };
    };
    return { requests: groups.flat(), read };
  }

  #follow(name: string | undefined): void {
    if (name && !name.startsWith("_") && !this.#last?.nodes.has(name.toLowerCase())) this.#leads.add(name);
  }

  #readListings([details = [], main = [], ...others]: IncomingAnswer[][], scenes: readonly string[]) {
    const trees = [main.slice(2), ...others].map((listings) => this.#trees.read(listings));
    if (trees.includes(undefined)) return undefined;
    const listed = trees.flatMap((roots = []) => roots.flatMap((root) => subtreeOf(root)));
    const nodes = new Map(listed.map((node) => [node.name.toLowerCase(), node]));
    for (const answer of details.filter(({ ok }) => ok)) {
      const element = readResult(["ui.element"], answer);
      Object.assign(nodes.get(element.name.toLowerCase()) ?? {}, { details: element });
    }
    const bars = listed.filter(
      (node) => (isKind(node, "scrollbar") || node.details?.scroll) && !node.name.startsWith("_"),
    );
    this.#bars = bars.slice(0, MAX_BARS).map(({ name }) => name);
    const otherRoots = new Map(scenes.map((scene, at) => [scene, trees[at + 1]?.[0]]));
    return { view: viewOf(main, trees[0] ?? []), otherRoots, nodes };
  }
}

function haveSameLines(answers: readonly IncomingAnswer[], others: readonly IncomingAnswer[]): boolean {
  const sameList = <Item>(a: readonly Item[], b: readonly Item[], same: (a: Item, b: Item) => boolean) =>
    a.length === b.length && a.every((item, at) => same(item, b[at] as Item));
  return sameList(answers, others, (a, b) => sameList(a.lines, b.lines, Object.is));
}
