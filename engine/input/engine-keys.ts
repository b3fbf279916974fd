import { messageOf } from "../../protocol/refusal.ts";
import type { GameWindow } from "../window.ts";
import type { KeyEvent } from "./devices.ts";
import { Modifier, meaningOf } from "./keys.ts";

/** The keys that the engine itself acts on, whoever else takes them. */
export function pressEngineKey(window: GameWindow, { key, modifiers }: KeyEvent): void {
  const name = meaningOf(key);
  try {
    if (name === "F12" || name === "PrintScreen") keepScreenshot(window);
    else if (name === "Enter" && modifiers === Modifier.alt) window.toggleFullScreen();
  } catch (error) {
    window.game.log.problem("engine", `${key.name}: ${messageOf(error)}`);
  }
}

function keepScreenshot(window: GameWindow): void {
  const { adapters, log } = window.game;
  if (adapters.keepScreenshot) log.write(`saved ${adapters.keepScreenshot(adapters.raster.png(window.picture()))}`);
}
