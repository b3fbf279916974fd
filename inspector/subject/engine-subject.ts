import { basename } from "node:path";
import type { WidgetNode, WindowHandle } from "../../engine/index.ts";
import { heightOf, widthOf } from "../../engine/surface/geometry.ts";
import type { TestEngine } from "../../kit/harness/create-engine.ts";
import { type Field, readFields } from "../../protocol/robot/read-answers.ts";
import type { Raster } from "../../render/raster.ts";
import type { Box, CommandHelp, Declaration, TreeRow, WindowState } from "../api.ts";
import { HttpError } from "../server/errors.ts";
import { describeElement, describeRule } from "./describe-element.ts";
import { Changes, type Subject, type View } from "./subject.ts";

/** What belongs to one life of the engine, from its start to a reset. */
interface Run {
  readonly number: number;
  /** By window, as each keeps its last picture. */
  readonly rasters: Map<string, Raster>;
  mistakes: readonly string[];
}

export class EngineSubject implements Subject {
  private readonly engines = new Changes();
  private latest: Run | undefined;

  constructor(readonly harness: TestEngine) {}

  state(): ReturnType<Subject["state"]> {
    const { app, clock, engine, runner } = this.harness;
    const { number, mistakes } = this.run;
    return {
      kind: "engine",
      title: basename(app),
      run: number,
      clock,
      paused: runner.isPaused,
      ended: engine.hasEnded,
      frame: engine.frameNum,
      timeMs: engine.nowMs,
      windows: this.openWindows.map((window) => stateOf(window, number)),
      mistakes,
    };
  }

  commands(): CommandHelp[] {
    return this.harness.engine.commands.map((command) => ({ ...command, params: command.params ?? {} }));
  }

  checkReset(): void {
    const [mistake] = this.run.mistakes;
    if (mistake) throw new HttpError(409, `a reset would load the edit that was refused; mend it first: ${mistake}`);
  }

  /** By name, in any case. */
  window(name: string | undefined): WindowHandle {
    const { openWindows } = this;
    const found = openWindows.find((window) => !name || window.name.toLowerCase() === name.toLowerCase());
    if (found) return found;
    const names = openWindows.map((window) => window.name).join(", ") || "none";
    throw new HttpError(404, `there is no open window ${name ?? "at all"}; the open ones are: ${names}`);
  }

  view(name: string | undefined): View {
    const window = this.window(name);
    return {
      png: () => this.rasterFor(window).png(window.picture()),
      rows: () => Array.from(widgetsOf(window), ([widget, depth]) => rowOf(widget, depth)),
      elementAt: (x, y) => window.widgetAt({ x, y })?.toString(),
      async details(id) {
        const [widget] = [...widgetsOf(window).keys()].filter((each) => String(each.id) === id);
        if (!widget) return undefined;
        return {
          box: boxOf(widget),
          fields: flatten(readFields(widget.fields())),
          ...describeElement(widget.element, widget.rules().map(describeRule)),
        };
      },
    };
  }

  /** Reads the app's templates and sheets again, and gives the mistakes that kept them from being used. */
  reload(): readonly string[] {
    const { run } = this;
    run.mistakes = this.harness.reload();
    run.rasters.clear();
    return run.mistakes;
  }

  private get run(): Run {
    const number = this.engines.numberOf(this.harness.engine);
    if (this.latest?.number !== number) this.latest = { number, rasters: new Map(), mistakes: [] };
    return this.latest;
  }

  private get openWindows(): WindowHandle[] {
    return this.harness.engine.windows.filter((window) => window.isOpen);
  }

  private rasterFor({ name }: WindowHandle): Raster {
    const { rasters } = this.run;
    const raster = rasters.get(name) ?? this.harness.createRaster();
    rasters.set(name, raster);
    return raster;
  }
}

function stateOf({ name, version, surface, input }: WindowHandle, run: number): WindowState {
  const { mode, pointer = null, buttons, keys } = input;
  return { name, version: `${run}.${version}`, ...surface.canvas, mode, pointer, buttons, keys };
}

/** Each with its depth, parents first. */
function widgetsOf(window: WindowHandle): Map<WidgetNode, number> {
  const depths = new Map<WidgetNode, number>();
  const visit = (widget: WidgetNode, depth: number): void => {
    depths.set(widget, depth);
    for (const child of widget.children) visit(child, depth + 1);
  };
  for (const root of window.widgets()) visit(root, 0);
  return depths;
}

function boxOf({ rect }: WidgetNode): Box {
  return { x: rect.left, y: rect.top, w: widthOf(rect), h: heightOf(rect) };
}

function rowOf(widget: WidgetNode, depth: number): TreeRow {
  const { id, name, caption, visible, enabled } = widget;
  return { id: String(id), depth, type: widget.class, name, text: caption, box: boxOf(widget), visible, enabled };
}

/** The `class` inside `layout` becomes `layout.class`. */
function flatten(fields: readonly Field[], prefix = ""): Declaration[] {
  return fields.flatMap(({ key, value, children }) =>
    children.length > 0 ? flatten(children, `${prefix}${key}.`) : { name: prefix + key, value },
  );
}
