import type { Point } from "../../layout/shapes.ts";
import type { Button } from "../input/operation.ts";

export interface SceneKeyEvent {
  /** As `KEY` names it: `Up`, `A`, `LShift`. */
  readonly key: string;
  readonly code: number;
  readonly scancode: number;
  /** Shift 1, Ctrl 2, Alt 4, Win 8. */
  readonly modifiers: number;
}

/** What each of a scene's handlers is given. */
export interface SceneEvents {
  /** A logic step, while the scene is not frozen. */
  onFrame: { readonly elapsedMs: number };
  /** A press that the UI did not consume. Only the scene that has the keyboard gets keys and text. */
  onKeyDown: SceneKeyEvent;
  onKeyUp: SceneKeyEvent;
  /** One UTF-16 unit, whether or not an edit box also took it. */
  onText: string;
  /** Only while the pointer is over no widget. */
  onMouseMove: Point;
  /** After the UI, even over a widget or under a modal dialog. `pointer` is undefined off the canvas. */
  onMouseBtn: { readonly button: Button; readonly down: boolean; readonly pointer: Point | undefined };
  onMouseWheel: { readonly delta: number; readonly pointer: Point | undefined };
  /** The signal `Scenes\<scene>\<path>`. */
  onSignal: { readonly path: string; readonly tag: number };
}

/** A scene's own code. */
export type SceneHandlers = { [Name in keyof SceneEvents]?: (event: SceneEvents[Name]) => unknown };

export const HANDLER_NAMES = Object.keys({
  onFrame: true,
  onKeyDown: true,
  onKeyUp: true,
  onText: true,
  onMouseMove: true,
  onMouseBtn: true,
  onMouseWheel: true,
  onSignal: true,
} satisfies Record<keyof SceneEvents, true>);
