import { Refusal } from "../../protocol/refusal.ts";
import type { SceneManifest } from "../app/manifest.ts";
import type { GameWindow } from "../window.ts";
import { Scene } from "./scene.ts";

const MAX_MODALS = 8;

/** The engine sorts its list by `zOrder` only when it has this many scenes. */
const SORTED_FROM = 3;

/** A window's scenes: their order, which are modal, and the three ways of changing them. */
export class SceneStack {
  /** In the order of `scenes`. */
  list: readonly Scene[];
  private readonly created: readonly Scene[];
  private modals: Scene[] = [];

  constructor(
    private readonly window: GameWindow,
    manifests: readonly SceneManifest[],
  ) {
    this.list = this.created = manifests.map((manifest) => new Scene(window, manifest));
  }

  get modal(): Scene | undefined {
    return this.modals.at(-1);
  }

  /** The one scene that keys go to. */
  get keyboardScene(): Scene | undefined {
    return topmost(this.list.filter((scene) => this.reaches(scene) && scene.manifest.keyboard));
  }

  shutsOut(scene: Scene): boolean {
    return this.modals.length > 0 && this.modal !== scene;
  }

  /** Whether input gets to the scene's elements. */
  reaches(scene: Scene): boolean {
    return scene.takesInput && !this.shutsOut(scene);
  }

  takingInput(): Scene[] {
    return this.list.filter((scene) => scene.takesInput);
  }

  /** The scenes to draw, from the bottom up. Those under a solid full-screen one are left out. */
  onShow(): Scene[] {
    const active = this.list.filter((scene) => scene.status === "active").sort((a, b) => a.zOrder - b.zOrder);
    const floor = active.findLastIndex((scene) => scene.fullscreen && scene.presence === 1);
    return active.slice(Math.max(0, floor));
  }

  /** Puts every scene in its starting state. */
  open(): void {
    for (const scene of this.created) {
      scene.zOrder = scene.manifest.zOrder;
      scene.setStatus(scene.manifest.status);
      scene.mount();
    }
    this.list = this.created;
    this.sort();
    const dialogs = this.created.filter((scene) => scene.status === "active" && scene.manifest.modal);
    for (const scene of dialogs.sort((a, b) => a.zOrder - b.zOrder)) this.makeModal(scene);
  }

  close(): void {
    this.modals = [];
    for (const scene of this.list) scene.unmount();
  }

  switchTo(next: Scene): void {
    if (!next.fullscreen) {
      this.show(next);
      return;
    }
    if (next.status === "active" && !next.isGoing && next === this.currentFullscreen()) return;
    for (const scene of this.list) if (scene.fullscreen && scene.inTransition) scene.endTransition();
    const old = this.currentFullscreen();
    if (old) {
      if (next.zOrder === old.zOrder) next.zOrder++;
      else if (next.zOrder < old.zOrder) [next.zOrder, old.zOrder] = [old.zOrder, next.zOrder];
      this.dismiss(old);
      old.beginTransition("covered");
    }
    next.beginTransition("arriving");
    this.sort();
  }

  show(scene: Scene): void {
    if (scene.status === "active" && !scene.isGoing) return;
    if (scene.manifest.modal) {
      if (this.modals.length >= MAX_MODALS) throw new Refusal(`no more than ${MAX_MODALS} scenes can be modal at once`);
      this.makeModal(scene);
    }
    scene.beginTransition("arriving");
  }

  hide(scene: Scene): void {
    if (scene.status !== "active" || scene.isGoing) return;
    this.dismiss(scene);
    scene.beginTransition("leaving");
  }

  private currentFullscreen(): Scene | undefined {
    return topmost(this.list.filter((scene) => scene.fullscreen && scene.status === "active" && !scene.isGoing));
  }

  private makeModal(scene: Scene): void {
    if (!scene.root) return;
    this.modals.push(scene);
    this.window.focus.set(scene.root);
  }

  /** Takes the focus and the modal state from a scene that is on its way out. */
  private dismiss(scene: Scene): void {
    const { focus } = this.window;
    const wasModal = scene === this.modal;
    this.modals = this.modals.filter((each) => each !== scene);
    if (wasModal || focus.widget?.scene === scene) focus.set(this.modal?.root);
  }

  private sort(): void {
    if (this.list.length >= SORTED_FROM) this.list = this.list.toSorted((a, b) => b.zOrder - a.zOrder);
  }
}

/** The highest `zOrder`; on a tie, the earlier scene. */
function topmost(scenes: readonly Scene[]): Scene | undefined {
  return scenes.reduce<Scene | undefined>((top, scene) => (top && top.zOrder >= scene.zOrder ? top : scene), undefined);
}
