import { basename } from "node:path";
import type { ClockName, Engine, EngineEvent, WidgetNode, WindowHandle } from "../../engine/index.ts";
import type { Rect } from "../../layout/shapes.ts";
import { getOrAdd } from "../../protocol/maps.ts";
import { readFields } from "../../protocol/robot/read-answers.ts";
import { createCanvasRaster } from "../../render/node/canvas-raster.ts";
import { PictureFiles } from "../../render/node/picture-files.ts";
import type { PictureKind } from "../../render/paint/easel.ts";
import type { Raster } from "../../render/raster.ts";
import { flattenFields, StylingReader } from "./describe-element.ts";
import type { ElementDetails, TreeRow } from "./format.ts";
import { namedValues } from "./named-values.ts";
import {
  ChangeCounter,
  type ElementView,
  type EngineListener,
  type Viewer,
  viewPictureFile,
  type WindowView,
} from "./viewer.ts";

interface EngineSession {
  /** A reset replaces the engine, so it is asked for anew each time. */
  readonly engine: Engine;
  readonly app: string;
  readonly clock: ClockName;
  onEntry(listener: (entry: { readonly type: string }) => void): unknown;
  onEngineEvent(listener: (event: EngineEvent) => void): unknown;
}

/** Shows our own Apus engine. */
export class EngineViewer implements Viewer {
  readonly #session: EngineSession;
  readonly #engines = new ChangeCounter();
  readonly #stylings = new StylingReader("game");
  readonly #pictures: PictureFiles;
  /** A raster keeps its last picture, so each window has its own. */
  readonly #rasters = new Map<string, Raster>();

  constructor(session: EngineSession) {
    this.#session = session;
    this.#pictures = new PictureFiles({ folders: [session.app] });
  }

  describe(): ReturnType<Viewer["describe"]> {
    const { app, clock, engine } = this.#session;
    return { kind: "engine", title: basename(app), clock, frame: engine.frameNum, timeMs: engine.nowMs };
  }

  follow(listener: EngineListener): void {
    const session = this.#session;
    const followFrames = () => session.engine.afterFrame(() => listener.frameEnded());
    const followFreshEngine = () => {
      this.rereadPictures();
      followFrames();
      listener.engineRestarted();
    };
    followFrames();
    session.onEntry(({ type }) => {
      if (type === "batch") listener.batchArrived();
      // The entry is made just before the fresh engine takes the old one's place.
      if (type === "reset") queueMicrotask(followFreshEngine);
    });
    session.onEngineEvent((event) => event.type === "answer" && listener.requestAnswered(event.id, event.command));
  }

  windows(): WindowView[] {
    const { engine } = this.#session;
    const run = this.#engines.numberOf(engine);
    return engine.windows.filter(({ isOpen }) => isOpen).map((window) => this.#viewOf(window, run));
  }

  pictureFile(source: string, kind: PictureKind) {
    return viewPictureFile(this.#pictures, source, kind);
  }

  rereadPictures(): void {
    this.#pictures.forgetChanged();
  }

  #viewOf(window: WindowHandle, run: number): WindowView {
    const { name, surface, input } = window;
    const { mode, pointer = null, buttons, keys } = input;
    const version = `${run}.${window.version}.${this.#pictures.version}`;
    return {
      state: {
        name,
        version,
        ...surface.canvas,
        minimized: window.state === "minimized",
        mode,
        pointer,
        buttons,
        keys,
      },
      picture: () => window.picture(),
      png: () => this.#rasterFor(name).png(window.picture()),
      elements: () => this.#list(window.widgets(), 0, []),
      elementAt: (point) => window.widgetAt(point)?.toString(),
    };
  }

  #list(widgets: readonly WidgetNode[], depth: number, into: ElementView[]): ElementView[] {
    for (const widget of widgets) {
      into.push(new WidgetView(widget, depth, this.#stylings));
      this.#list(widget.children, depth + 1, into);
    }
    return into;
  }

  #rasterFor(window: string): Raster {
    return getOrAdd(this.#rasters, window, () => createCanvasRaster({ pictures: this.#pictures }));
  }
}

class WidgetView implements ElementView {
  readonly #widget: WidgetNode;
  readonly #depth: number;
  readonly #stylings: StylingReader;

  constructor(widget: WidgetNode, depth: number, stylings: StylingReader) {
    this.#stylings = stylings;
    this.#widget = widget;
    this.#depth = depth;
  }

  get id(): string {
    return String(this.#widget.id);
  }

  stamp(): readonly unknown[] {
    const widget = this.#widget;
    const { element, order } = widget;
    return widget
      .stamp()
      .concat(this.#depth, order, element?.style, element?.attributes, Object.values(widget.state()));
  }

  row(): TreeRow {
    const { class: type, name, element, caption: text, order, visible, enabled } = this.#widget;
    const classes = element?.classes ?? [];
    return { id: this.id, depth: this.#depth, type, name, classes, text, box: this.#box, order, visible, enabled };
  }

  details(): ElementDetails {
    const widget = this.#widget;
    return {
      box: this.#box,
      fields: flattenFields(readFields(widget.fields())),
      state: namedValues(widget.state()),
      ...this.#stylings.of(widget.element, widget.rules),
    };
  }

  get #box(): Rect {
    const { left, top, right, bottom } = this.#widget.rect;
    return { x: left, y: top, w: right - left, h: bottom - top };
  }
}
