import type { DialectName } from "../protocol/dialect-table.ts";
import { DEFAULT_DIALECT } from "../protocol/dialect-table.ts";
import { Refusal } from "../protocol/refusal.ts";
import { type Dialect, dialectNamed } from "../protocol/robot/dialect.ts";
import type { Adapters } from "./adapters.ts";
import type { Manifest } from "./app/manifest.ts";
import { FrameClock } from "./clock/frame-clock.ts";
import { Console } from "./console/console.ts";
import { Events } from "./events.ts";
import type { InputMode } from "./input/operation.ts";
import { Log } from "./log.ts";
import type { RobotCommand } from "./robot/command.ts";
import { robotCommands } from "./robot/commands/all.ts";
import type { Scene } from "./scenes/scene.ts";
import { listenToEngineSignals } from "./signals/engine-signals.ts";
import { Signals } from "./signals/signals.ts";
import { Names } from "./ui/names.ts";
import type { Widget } from "./ui/widget.ts";
import type { SceneView } from "./view/scene-view.ts";
import { Templates } from "./view/templates.ts";
import { GameWindow } from "./window.ts";

export interface GameOptions {
  readonly manifest: Manifest;
  readonly adapters: Adapters;
  /** Default `spec`. */
  readonly dialect?: DialectName | undefined;
  /** Adds the commands that the protocol lists as future ones. */
  readonly extensions?: boolean | undefined;
  /** Opens every window in virtual mode, as `-ROBOT=VIRTUAL` does. */
  readonly virtual?: boolean | undefined;
}

/** Made-up addresses, for the signals that carry a widget's: they look like the real ones and never vary. */
const FIRST_ADDRESS = 0x1000000;
const ADDRESS_STEP = 0x100;

/** The state of one running game, which commands, signals and widgets act on. */
export class Game {
  readonly adapters: Adapters;
  readonly dialect: Dialect;
  readonly startMode: InputMode;
  readonly clock = new FrameClock();
  readonly events = new Events(() => this.clock.frameNum);
  readonly log: Log;
  readonly signals: Signals;
  readonly names: Names;
  readonly templates: Templates;
  readonly console = new Console(this);
  /** By lower-case name. */
  readonly commands: Map<string, RobotCommand>;
  readonly windows: readonly GameWindow[];
  readonly main: GameWindow;
  /** Of every window, open or not. */
  readonly scenes: readonly Scene[];
  readonly shutdownHandlers: (() => unknown)[] = [];
  /** Views whose widgets are behind their model, their size or their states. */
  readonly staleViews = new Set<SceneView>();
  /** The edit boxes' own, so that a test never touches the machine's. */
  clipboard = "";
  exiting = false;
  private widgetCount = 0;
  private started = false;
  private refreshing = false;

  constructor({ manifest, adapters, dialect = DEFAULT_DIALECT, extensions, virtual }: GameOptions) {
    this.adapters = adapters;
    this.dialect = dialectNamed(dialect);
    this.startMode = virtual ? "virtual" : "physical";
    this.log = new Log(this.events, adapters.log);
    this.signals = new Signals(this.events, this.log);
    this.names = new Names(this.log);
    const commands = robotCommands(extensions ?? false);
    this.commands = new Map(commands.map((command) => [command.name, command]));
    this.windows = manifest.windows.map((window) => new GameWindow(this, window));
    const [main] = this.windows;
    if (!main) throw new Refusal("an app needs at least one window");
    this.main = main;
    this.scenes = this.windows.flatMap((window) => window.scenes.list);
    this.templates = new Templates(this);
    listenToEngineSignals(this);
  }

  /** Opens the first windows. That waits until something needs them, so that the script can answer calls first. */
  start(): void {
    if (this.started) return;
    this.started = true;
    for (const window of this.windows) if (window.manifest.open) window.open();
  }

  findWindow(name: string): GameWindow | undefined {
    return named(this.windows, name);
  }

  findScene(name: string): Scene | undefined {
    return named(this.scenes, name);
  }

  findWidget(name: string): Widget | undefined {
    this.refreshUi();
    return this.names.find(name);
  }

  window(name: string): GameWindow {
    this.start();
    return this.findWindow(name) ?? notFound("window", name);
  }

  scene(name: string): Scene {
    return this.findScene(name) ?? notFound("scene", name);
  }

  widget(name: string): Widget {
    return this.findWidget(name) ?? notFound("element", name);
  }

  changeScene(change: "switchTo" | "show" | "hide", name: string): void {
    this.start();
    const scene = this.scene(name);
    if (!scene.window.isOpen) throw new Refusal(`scene ${scene.name} is in the closed window ${scene.window.name}`);
    scene.window.scenes[change](scene);
  }

  openWindow(name: string): void {
    this.window(name).open();
  }

  /** Closing the main window ends the game. */
  closeWindow(name: string): void {
    const window = this.window(name);
    if (window === this.main) this.exit();
    else window.close();
  }

  exit(): void {
    this.signals.send("Engine\\Cmd\\Exit");
  }

  /** Brings the widgets up to date. Call it before reading them; it costs nothing if they are. */
  refreshUi(): void {
    this.start();
    if (this.staleViews.size === 0 || this.refreshing) return;
    this.refreshing = true;
    try {
      for (const view of [...this.staleViews]) view.refresh();
    } finally {
      this.refreshing = false;
    }
  }

  nextAddress(): number {
    return (FIRST_ADDRESS + ADDRESS_STEP * this.widgetCount++) | 0;
  }
}

function named<Item extends { name: string }>(items: readonly Item[], name: string): Item | undefined {
  return items.find((item) => item.name.toLowerCase() === name.toLowerCase());
}

function notFound(kind: string, name: string): never {
  throw new Refusal(`${kind} not found: ${name}`);
}
