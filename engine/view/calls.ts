import { plainText, toInteger, type Value } from "../../layout/index.ts";
import type { Game } from "../game.ts";

type Call = (game: Game, name: string, second: Value | undefined) => void;

/** What every template's actions can call. */
const CALLS = new Map<string, Call>([
  ["switchTo", (game, scene) => game.changeScene("switchTo", scene)],
  ["showScene", (game, scene) => game.changeScene("show", scene)],
  ["hideScene", (game, scene) => game.changeScene("hide", scene)],
  ["openWindow", (game, window) => game.openWindow(window)],
  ["closeWindow", (game, window) => game.closeWindow(window)],
  ["signal", (game, path, tag) => game.signals.send(path, toInteger(tag))],
  ["exit", (game) => game.exit()],
]);

export const BUILT_IN_CALLS = [...CALLS.keys()];

/** False if there is no such call. */
export function runBuiltInCall(game: Game, name: string, [first, second]: readonly Value[]): boolean {
  const call = CALLS.get(name);
  call?.(game, plainText(first), second);
  return call !== undefined;
}
