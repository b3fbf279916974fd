import type { Point } from "../../layout/shapes.ts";
import type { Space } from "../surface/geometry.ts";
import type { Key } from "./keys.ts";

/** The mouse buttons, in the order in which signals number them from 1. */
export const BUTTONS = ["left", "right", "middle"] as const;
export type Button = (typeof BUTTONS)[number];

export const buttonNumber = (button: Button) => BUTTONS.indexOf(button) + 1;

export type InputMode = "virtual" | "physical";

/** One thing a mouse or a keyboard does. */
export type DeviceEvent =
  | ({ readonly kind: "move"; readonly space: Space } & Point)
  | { readonly kind: "button"; readonly button: Button; readonly down: boolean }
  | { readonly kind: "wheel"; readonly delta: number }
  /** With `holdMs`, a release waits that long after the operation before it. */
  | { readonly kind: "key"; readonly key: Key; readonly down: boolean; readonly holdMs?: number }
  | { readonly kind: "character"; readonly codeUnit: number };

/** What a person's mouse or keyboard does. A key is named as in `KEY`. */
export type PhysicalInput =
  | { readonly kind: "move"; readonly x: number; readonly y: number; readonly space?: Space }
  | { readonly kind: "button"; readonly button: Button; readonly down: boolean }
  | { readonly kind: "wheel"; readonly delta: number }
  | { readonly kind: "key"; readonly key: string; readonly down: boolean }
  | { readonly kind: "text"; readonly text: string };

/** What a window applies in one frame. */
export type Operation = DeviceEvent | { readonly kind: "mode"; readonly mode: InputMode } | { readonly kind: "reset" };

export function typing(text: string): DeviceEvent[] {
  return text.split("").map((unit) => ({ kind: "character", codeUnit: unit.charCodeAt(0) }));
}
