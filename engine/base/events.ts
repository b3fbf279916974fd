import type { WireAnswer } from "../../protocol/robot/write-answers.ts";

/** Why a press or a click did nothing. */
export type LostClickReason =
  | "disabled"
  | "hidden"
  | "clipped"
  | "moved"
  | "removed"
  | "inactive"
  | "window"
  | "covered"
  | "modal"
  | "transition"
  | "guard"
  | "pending";

export type LostTextReason = "no-scene" | "no-focus" | "not-editable" | "full" | "console";

/** What happened, as plain JSON. An answer's `serial` counts the requests, whose IDs may repeat. */
export type Happening =
  | ({ type: "answer"; serial: number; command: string } & WireAnswer)
  | { type: "signal"; path: string; tag: number }
  | { type: "click"; window: string; element: string; class: string }
  /** `by` is the element, the scene or the window that is the reason. */
  | { type: "click-lost"; window: string; element: string; reason: LostClickReason; by?: string }
  /** A key event that reached the keyboard scene. `consumedBy` is the element that kept it from the scene's code. */
  | { type: "key"; window: string; scene: string; key: string; down: boolean; modifiers: number; consumedBy?: string }
  /** A key went down and up, and no element, hot key or code of the game took notice. Or it was pressed in `editBox`, and no character came with it. */
  | { type: "key-lost"; window: string; key: string; scene?: string; editBox?: string }
  /** The user changed an edit box; `text` is all it now holds. `overSelection` marks a character that replaced one. */
  | { type: "text"; window: string; element: string; text: string; overSelection?: true }
  /** A typed character reached no edit box and no scene's code. `element` is the one that had the focus. */
  | { type: "text-lost"; window: string; reason: LostTextReason; element?: string }
  /** A press on an edit box came so soon after the last that it selected all the text. */
  | { type: "double-click"; window: string; element: string; afterMs: number }
  /** A client's signal had no effect. `nearest` is a path that would have had one. */
  | { type: "signal-lost"; path: string; message: string; nearest?: string }
  /** A `cmd` failed, in a dialect that answers OK all the same. */
  | { type: "cmd-failed"; message: string }
  | { type: "scene"; window: string; scene: string; status: string }
  | { type: "window"; window: string; open: boolean }
  | { type: "input-mode"; window: string; mode: "virtual" | "physical" }
  /** The engine is ending while a window is still in virtual mode, with these keys and buttons held. */
  | { type: "input-left-on"; window: string; keys: string[]; buttons: string[] }
  | { type: "log"; message: string }
  /** Something the person running the engine should put right. A `warning` leaves the game fit to test against. */
  | { type: "problem"; source: "template" | "script" | "mailbox" | "engine"; message: string; warning?: true }
  | { type: "exit" };

export type EngineEvent = Happening & { frame: number };

export type Observer = (event: EngineEvent) => void;

export class Events {
  /** This is undefined while nobody listens, so that `emit?.({ … })` does not even build its argument. */
  emit: ((happening: Happening) => void) | undefined;
  readonly #observers = new Set<Observer>();
  readonly #currentFrame: () => number;

  constructor(currentFrame: () => number) {
    this.#currentFrame = currentFrame;
  }

  /** Returns the function that stops observing. */
  observe(observer: Observer): () => void {
    this.#observers.add(observer);
    this.emit = (happening) => {
      const event = { frame: this.#currentFrame(), ...happening };
      for (const each of this.#observers) each(event);
    };
    return () => {
      this.#observers.delete(observer);
      if (this.#observers.size === 0) this.emit = undefined;
    };
  }
}
