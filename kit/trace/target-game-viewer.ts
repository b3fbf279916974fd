import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { readResult } from "../../client/robot/commands.ts";
import type { RawRequest } from "../../client/robot/connection.ts";
import { ancestorsOf, subtreeOf, TreeReader, type UiNode } from "../../client/robot/ui-tree.ts";
import { readBytes } from "../../platform/disk.ts";
import { makeTemporaryFolder, type TemporaryFolder } from "../../platform/temporary-folder.ts";
import { messageOf } from "../../protocol/refusal.ts";
import { commandNamed } from "../../protocol/robot/commands.ts";
import { type IncomingAnswer, readAnswers, readFields } from "../../protocol/robot/read-answers.ts";
import { writeBatch } from "../../protocol/robot/write-requests.ts";
import { createCanvasRaster } from "../../render/node/canvas-raster.ts";
import { PictureFiles } from "../../render/node/picture-files.ts";
import type { Picture } from "../../render/raster.ts";
import { flattenFields } from "./describe-element.ts";
import { isMistake } from "./entries.ts";
import type { EntryFields, WindowSummary } from "./format.ts";
import { ScreenshotTiles } from "./screenshot-tiles.ts";
import type { ElementView, Viewer, WindowView, WireLooker } from "./viewer.ts";
import { uniqueIds, wireElement } from "./wire-elements.ts";

/** Each look asks `ui.element` about this many elements, besides the one that someone has selected. */
const MAX_DESCRIBED = 300;

interface TargetSession {
  readonly target: string;
  look(batch: string): Promise<string>;
}

interface Screenshot {
  readonly png: Buffer;
  readonly picture: Picture;
}

/** Shows the main window of someone else's game. A look is one batch of requests that only read, so it is one frame. */
export class TargetGameViewer implements Viewer, WireLooker {
  readonly wire = this;
  readonly delaysClient = true;
  readonly #session: TargetSession;
  readonly #onProblem: (message: string) => void;
  readonly #trees = new TreeReader();
  readonly #tiles = new ScreenshotTiles();
  #folder: TemporaryFolder | undefined;
  #window: WindowView | undefined;
  #screenshot: Screenshot | undefined;
  /** The elements to describe. They are those of the look before, since a look cannot wait for its own tree. */
  #names: readonly string[] = [];
  #selected = "";
  #looks = 0;
  #version = 0;
  #hasHeardBatch = false;

  constructor(session: TargetSession, onProblem: (message: string) => void) {
    this.#session = session;
    this.#onProblem = onProblem;
  }

  describe(): ReturnType<Viewer["describe"]> {
    const { target } = this.#session;
    const title = /\s/.test(target) ? target : basename(target);
    return { kind: "engine", title, clock: "target", frame: null, timeMs: 0 };
  }

  windows(): WindowView[] {
    return this.#window ? [this.#window] : [];
  }

  pictureFile(source: string) {
    return this.#tiles.file(source);
  }

  hear(happening: EntryFields): boolean {
    const { type, command } = happening;
    const isFirstBatch = type === "batch" && !this.#hasHeardBatch;
    this.#hasHeardBatch ||= isFirstBatch;
    if (type !== "answer" || command === "understudy.mark") return isFirstBatch;
    return isMistake(happening) || commandNamed(String(command))?.effect !== "reads";
  }

  async look(elementId?: string): Promise<(() => void) | undefined> {
    this.#selected = elementId ?? this.#selected;
    let file = "";
    try {
      this.#folder ??= makeTemporaryFolder(this.#onProblem);
      file = join(this.#folder.path, `${++this.#looks}.png`);
      const names = [...new Set([...this.#names, this.#selected])].filter(canBeAskedFor);
      const listings = this.#trees.requests();
      const requests: RawRequest[] = [["windows"], ["input.state"], ["screenshot", { FILE: file }], ...listings];
      const answers = await this.#ask([...requests, ...names.map((NAME): RawRequest => ["ui.element", { NAME }])]);
      if (!answers) return undefined;
      const [windows, input, screenshot] = answers;
      const roots = this.#trees.read(answers.slice(3, requests.length));
      if (!roots) return await this.look();
      const described = new Map(names.map((name, index) => [name, answers[requests.length + index]]));
      const [state, elements] = [stateOf(windows, input), elementsOf(roots, described)];
      const png = screenshot?.ok ? readIfShared(file) : undefined;
      return () => this.#show(state, elements, png);
    } catch (error) {
      this.#onProblem(`cannot look at the game: ${messageOf(error)}`);
      return undefined;
    } finally {
      if (file) rmSync(file, { force: true });
    }
  }

  /** Gives the answers in the order of the requests, or nothing if the game has ended. */
  async #ask(requests: readonly RawRequest[]): Promise<IncomingAnswer[] | undefined> {
    const numbered = requests.map(([command, parameters], at) => ({
      id: `look-${this.#looks}-${at}`,
      command,
      parameters,
    }));
    const answers = readAnswers(await this.#session.look(writeBatch(numbered)));
    const byId = new Map(answers.map((answer) => [answer.id, answer]));
    return answers.length < numbered.length ? undefined : numbered.map(({ id }) => byId.get(id) as IncomingAnswer);
  }

  #cut(png: Buffer): Screenshot | undefined {
    try {
      return { png, picture: this.#tiles.cut(png) };
    } catch (error) {
      this.#onProblem(`cannot show the game's screenshot: ${messageOf(error)}`);
      return undefined;
    }
  }

  #show(state: Omit<WindowSummary, "version">, elements: ElementView[], png: Buffer | undefined): void {
    const before = this.#screenshot;
    this.#screenshot = png && (before?.png.equals(png) ? before : this.#cut(png));
    const stampsOf = (views: readonly ElementView[] = []) => views.map((view) => view.stamp()).join();
    if (this.#screenshot !== before || stampsOf(elements) !== stampsOf(this.#window?.elements())) this.#version++;
    const blank = { ops: [], width: state.width, height: state.height, scaleX: 1, scaleY: 1, background: 0x000000 };
    const { picture = blank, png: shown } = this.#screenshot ?? {};
    this.#names = elements.slice(0, MAX_DESCRIBED).map((element) => element.row().name);
    this.#window = {
      state: { ...state, version: String(this.#version) },
      picture: () => picture,
      png: () => shown ?? createCanvasRaster({ pictures: new PictureFiles({ folders: [] }) }).png(blank),
      elements: () => elements,
    };
  }
}

/** `ui.element` cannot find a name that starts with `_`, and a request cannot hold a line break. */
const canBeAskedFor = (name: string): boolean => /^[^_\s][^\r\n]*$/.test(name);

/** A game in a container or on another machine saves its screenshot where we cannot read it. */
function readIfShared(file: string): Buffer | undefined {
  try {
    return readBytes(file);
  } catch {
    return undefined;
  }
}

function stateOf(
  windows: IncomingAnswer | undefined,
  input: IncomingAnswer | undefined,
): Omit<WindowSummary, "version"> {
  const [{ name = "Main", canvas = { width: 1, height: 1 }, state } = {}] = readResult(["windows"], windows);
  // An engine from before virtual input has no `input.state`.
  const { mode, position = null, buttons = [], keys = [] } = input?.ok ? readResult(["input.state"], input) : {};
  const held = { pointer: mode === "virtual" ? position : null, buttons, keys };
  return { name, ...canvas, minimized: state === "minimized", mode: mode === "virtual" ? mode : "physical", ...held };
}

function elementsOf(roots: readonly UiNode[], described: Map<string, IncomingAnswer | undefined>): ElementView[] {
  const idOf = uniqueIds();
  return roots
    .flatMap((root) => subtreeOf(root))
    .map((node) => {
      const { name, class: type, caption: text, x, y, width: w, height: h, visible, enabled } = node;
      const id = idOf(name);
      const fields = flattenFields(readFields(described.get(id)?.lines ?? []));
      const order = Number(fields.find((field) => field.name === "order")?.value ?? 0);
      const depth = ancestorsOf(node).length;
      return wireElement(
        { id, depth, type, name, classes: [], text, box: { x, y, w, h }, order, visible, enabled },
        { fields },
      );
    });
}
