import type { Point } from "../../layout/shapes.ts";
import { nearest } from "../../protocol/nearest.ts";
import { Refusal } from "../../protocol/refusal.ts";
import { sameName } from "../../protocol/text.ts";
import type { Manifest } from "../app/manifest.ts";
import { MESSAGE_SCENE, NO_MESSAGE_BOX } from "../app/stock.ts";
import type { Services } from "../base/services.ts";
import type { Signals } from "../base/signals.ts";
import type { InputMode } from "../input/operation.ts";
import type { Scene } from "../scenes/scene.ts";
import { WidgetRegistry } from "../ui/registry.ts";
import { Updates } from "../ui/updates.ts";
import type { Widget } from "../ui/widget.ts";
import type { WidgetVocabulary } from "../view/tag.ts";
import { Templates } from "../view/templates.ts";
import { PopUpMenu } from "../widgets/menus/pop-up-menu.ts";
import { GameWindow } from "../window/window.ts";
import { type Message, MessageBox } from "./message-box.ts";

export const EXIT_SIGNAL = "Engine\\Cmd\\Exit";

/** The windows, scenes and widgets of one running game, which commands, signals and the script act on. */
export class Game {
  readonly templates: Templates;
  readonly updates: Updates;
  readonly widgets: WidgetRegistry;
  readonly windows: readonly GameWindow[];
  readonly main: GameWindow;
  /** The scenes of every window, open or not. */
  readonly scenes: readonly Scene[];
  exiting = false;
  readonly #signals: Signals;
  readonly #messageBox: MessageBox | undefined;
  #started = false;

  constructor(services: Services, manifest: Manifest, vocabulary: WidgetVocabulary, startMode: InputMode) {
    this.#signals = services.signals;
    this.updates = new Updates(services);
    this.widgets = new WidgetRegistry(this.updates);
    const sceneManifests = manifest.windows.flatMap(({ scenes }) => scenes);
    this.templates = new Templates(services, vocabulary, sceneManifests, () => {
      for (const { view } of this.scenes) view?.changed();
    });
    const shared = { services, templates: this.templates, registry: this.widgets, updates: this.updates };
    this.windows = manifest.windows.map((window) => new GameWindow(shared, window, startMode));
    const [main] = this.windows;
    if (!main) throw new Refusal("an app needs at least one window");
    this.main = main;
    this.scenes = this.windows.flatMap((window) => window.scenes.list);
    if (main.manifest.stock.includes("message"))
      this.#messageBox = new MessageBox(services, main.scenes, this.scene(MESSAGE_SCENE));
  }

  /** Opens the first windows. That waits until something needs them, so that the script can answer calls first. */
  start(): void {
    if (this.#started) return;
    this.#started = true;
    for (const window of this.windows) if (window.manifest.open) window.open();
  }

  findWindow(name: string): GameWindow | undefined {
    return named(this.windows, name);
  }

  window(name: string): GameWindow {
    this.start();
    return this.findWindow(name) ?? notFound("window", name, () => this.windows.map((each) => each.name));
  }

  scene(name: string): Scene {
    return named(this.scenes, name) ?? notFound("scene", name, () => this.scenes.map((each) => each.name));
  }

  widget(name: string): Widget {
    this.start();
    return this.widgets.find(name) ?? notFound("element", name, () => this.widgets.names());
  }

  changeScene(change: "switchTo" | "show" | "hide", name: string): void {
    const scene = this.scene(name);
    const window = this.window(scene.window.name);
    if (!window.isOpen) throw new Refusal(`scene ${scene.name} is in the closed window ${window.name}`);
    window.scenes[change](scene);
  }

  /** With no point, the menu opens below the element whose action is running. */
  openMenu(name: string, point?: Point): void {
    const menu = this.widget(name);
    if (!(menu instanceof PopUpMenu)) throw new Refusal(`${menu.name} is not a <menu> that stands by itself`);
    menu.open(point);
  }

  showMessage(message: Message): void {
    this.start();
    if (!this.#messageBox) throw new Refusal(NO_MESSAGE_BOX);
    this.#messageBox.show(message);
  }

  /** Closing the main window ends the game. */
  closeWindow(name: string): void {
    const window = this.window(name);
    if (window === this.main) this.exit();
    else window.close();
  }

  exit(): void {
    this.#signals.send(EXIT_SIGNAL);
  }
}

function named<Item extends { name: string }>(items: readonly Item[], name: string): Item | undefined {
  return items.find((item) => sameName(item.name, name));
}

/** The message is the real engine's, so the name that was probably meant is kept beside it. */
export class NotFound extends Refusal {
  constructor(
    kind: string,
    readonly sought: string,
    readonly nearest: () => string | undefined,
  ) {
    super(`${kind} not found: ${sought}`);
  }
}

function notFound(kind: string, name: string, names: () => string[]): never {
  throw new NotFound(kind, name, () => nearest(name, names()));
}
