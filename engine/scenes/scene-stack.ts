import { Refusal } from "../../protocol/refusal.ts";
import type { SceneManifest } from "../app/manifest.ts";
import type { Services } from "../base/services.ts";
import type { Surface } from "../surface/surface.ts";
import type { Updates } from "../ui/updates.ts";
import type { Widget, WidgetScene } from "../ui/widget.ts";
import type { WindowUi } from "../ui/window-ui.ts";
import type { ViewServices } from "../view/scene-view.ts";
import { Scene } from "./scene.ts";

const MAX_MODALS = 8;

/** The engine sorts its list by `zOrder` only when it has this many scenes. */
const SORTED_FROM = 3;

/** A window's scenes: their order, which are modal, and the three ways of changing them. */
export class SceneStack {
  /** In the order in which the command `scenes` lists them. */
  list: readonly Scene[];
  /** The widgets of every window. */
  readonly registry: ViewServices["registry"];
  readonly #created: readonly Scene[];
  #modals: Scene[] = [];
  readonly #services: Services;
  readonly #updates: Updates;

  constructor(
    shared: ViewServices,
    readonly window: WindowUi<Widget>,
    manifests: readonly SceneManifest[],
  ) {
    this.#services = shared.services;
    this.#updates = shared.updates;
    this.registry = shared.registry;
    this.list = this.#created = manifests.map((manifest) => new Scene(shared, window, manifest));
  }

  /** While this stays the same, so do the scenes' picture and their widgets, which are brought up to date first. */
  get version(): number {
    this.#updates.flush();
    return this.window.version;
  }

  get modal(): Scene | undefined {
    return this.#modals.at(-1);
  }

  /** The one scene that keys go to. */
  get keyboardScene(): Scene | undefined {
    return topmost(this.list.filter((scene) => this.reaches(scene) && scene.takesKeys));
  }

  shutsOut(scene: WidgetScene): boolean {
    return this.#modals.length > 0 && this.modal !== scene;
  }

  /** Whether input gets to the scene's elements. */
  reaches(scene: WidgetScene): boolean {
    return scene.takesInput && !this.shutsOut(scene);
  }

  takingInput(): Scene[] {
    return this.list.filter((scene) => scene.takesInput);
  }

  /** The scenes to draw, from the bottom up. Those under a solid full-screen one are left out. */
  onShow(): Scene[] {
    const active = this.list.filter((scene) => scene.isActive).sort((a, b) => a.zOrder - b.zOrder);
    const floor = active.findLastIndex((scene) => scene.fullscreen && scene.opacity === 1);
    return active.slice(Math.max(0, floor));
  }

  /** Puts every scene in its starting state. */
  open(): void {
    for (const scene of this.#created) scene.mount();
    this.list = this.#created;
    this.#sort();
    const dialogs = this.#created.filter((scene) => scene.isActive && scene.manifest.modal);
    for (const scene of dialogs.sort((a, b) => a.zOrder - b.zOrder)) this.#makeModal(scene);
  }

  close(): void {
    this.#modals = [];
    for (const scene of this.list) scene.unmount();
  }

  resize(surface: Surface): void {
    // A position that was written before now follows its anchors from the old size.
    this.#updates.flush();
    this.window.surface = surface;
    this.window.version++;
    for (const { view } of this.list) view?.changed();
  }

  switchTo(next: Scene): void {
    if (!next.fullscreen) {
      this.show(next);
      return;
    }
    if (next === this.currentFullscreen) return;
    for (const scene of this.list) if (scene.fullscreen && scene.inTransition) scene.endTransition();
    const old = this.currentFullscreen;
    if (old) {
      if (next.zOrder === old.zOrder) next.zOrder++;
      else if (next.zOrder < old.zOrder) [next.zOrder, old.zOrder] = [old.zOrder, next.zOrder];
      this.#dismiss(old);
      old.beginTransition("covered");
    }
    next.beginTransition("arriving");
    this.#sort();
  }

  show(scene: Scene): void {
    if (scene.isStaying) return;
    if (scene.isHiding && !scene.fullscreen && this.#services.dialect.showWaitsForHide) {
      scene.afterHide = () => this.#showLate(scene);
      return;
    }
    if (scene.manifest.modal) {
      if (this.#modals.length >= MAX_MODALS)
        throw new Refusal(`no more than ${MAX_MODALS} scenes can be modal at once`);
      this.#makeModal(scene);
    }
    scene.beginTransition("arriving");
  }

  hide(scene: Scene): void {
    scene.afterHide = undefined;
    if (!scene.isStaying) return;
    this.#dismiss(scene);
    scene.beginTransition("leaving");
  }

  get currentFullscreen(): Scene | undefined {
    return topmost(this.list.filter((scene) => scene.fullscreen && scene.isStaying));
  }

  /** Whoever asked for this show has had an answer by now, so a refusal can only be reported. */
  #showLate(scene: Scene): void {
    try {
      this.show(scene);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#services.log.problem("engine", `scene ${scene.name} cannot be shown: ${error.message}`);
    }
  }

  #makeModal(scene: Scene): void {
    if (!scene.view) return;
    this.#modals.push(scene);
    this.window.focus(scene.view.root);
  }

  /** Takes the focus and the modal state from a scene that is on its way out. */
  #dismiss(scene: Scene): void {
    const wasModal = scene === this.modal;
    this.#modals = this.#modals.filter((each) => each !== scene);
    if (wasModal || this.window.roles.focused?.scene === scene) this.window.focus(this.modal?.view?.root);
  }

  #sort(): void {
    if (this.list.length >= SORTED_FROM) this.list = this.list.toSorted((a, b) => b.zOrder - a.zOrder);
  }
}

/** The scene with the highest `zOrder`, or on a tie the earlier one. */
function topmost(scenes: readonly Scene[]): Scene | undefined {
  return scenes.reduce<Scene | undefined>((top, scene) => (top && top.zOrder >= scene.zOrder ? top : scene), undefined);
}
