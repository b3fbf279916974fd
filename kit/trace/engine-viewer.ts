import { basename } from "node:path";
import {
  type ClockName,
  type Engine,
  type EngineEvent,
  type StampedWidget,
  WidgetStamper,
  type WindowHandle,
} from "../../engine/index.ts";
import { rectOf } from "../../layout/shapes.ts";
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
  readonly #stamper = new WidgetStamper();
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
      elements: () => window.stampedWidgets(this.#stamper).map((widget) => new WidgetView(widget, this.#stylings)),
      elementAt: (point) => window.widgetAt(point)?.toString(),
    };
  }

  #rasterFor(window: string): Raster {
    return getOrAdd(this.#rasters, window, () => createCanvasRaster({ pictures: this.#pictures }));
  }
}

class WidgetView implements ElementView {
  readonly #widget: StampedWidget;
  readonly #stylings: StylingReader;

  constructor(widget: StampedWidget, stylings: StylingReader) {
    this.#stylings = stylings;
    this.#widget = widget;
  }

  get id(): string {
    return String(this.#widget.id);
  }

  stamp(): readonly unknown[] {
    return this.#widget.stamp;
  }

  row(): TreeRow {
    const { class: type, name, element, caption: text, order, visible, enabled, rect } = this.#widget.node();
    const { id, depth } = this.#widget;
    const classes = element?.classes ?? [];
    return { id: String(id), depth, type, name, classes, text, box: rectOf(rect), order, visible, enabled };
  }

  details(): ElementDetails {
    const node = this.#widget.node();
    return {
      box: rectOf(node.rect),
      fields: flattenFields(readFields(node.fields())),
      state: namedValues(node.state()),
      ...this.#stylings.of(node.element, node.rules),
    };
  }
}
