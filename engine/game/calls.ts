import { toInteger, type Value } from "../../layout/index.ts";
import type { Signals } from "../base/signals.ts";
import type { Game } from "./game.ts";

/** A function that every template's actions can call. */
export interface TemplateCall {
  readonly name: string;
  run(context: { game: Game; signals: Signals }, first: string, others: readonly Value[]): void;
}

export const TEMPLATE_CALLS: readonly TemplateCall[] = [
  { name: "switchTo", run: ({ game }, scene) => game.changeScene("switchTo", scene) },
  { name: "showScene", run: ({ game }, scene) => game.changeScene("show", scene) },
  { name: "hideScene", run: ({ game }, scene) => game.changeScene("hide", scene) },
  { name: "openWindow", run: ({ game }, window) => game.window(window).open() },
  { name: "closeWindow", run: ({ game }, window) => game.closeWindow(window) },
  { name: "signal", run: ({ signals }, path, [tag]) => signals.send(path, toInteger(tag)) },
  { name: "exit", run: ({ game }) => game.exit() },
];
