import { plainText, toFloat, toInteger, type Value } from "../../layout/index.ts";
import type { Signals } from "../base/signals.ts";
import type { Game } from "./game.ts";
import type { Message } from "./message-box.ts";

/** A function that every template's actions can call. */
export interface TemplateCall {
  readonly name: string;
  run(context: { game: Game; signals: Signals }, first: string, others: readonly Value[]): void;
}

function messageCall(name: string, kind: Message["kind"]): TemplateCall {
  return {
    name,
    run: ({ game }, text, [yes, no]) =>
      game.showMessage({ kind, text, accepted: plainText(yes), declined: kind === "message" ? "" : plainText(no) }),
  };
}

export const TEMPLATE_CALLS: readonly TemplateCall[] = [
  { name: "switchTo", run: ({ game }, scene) => game.changeScene("switchTo", scene) },
  { name: "showScene", run: ({ game }, scene) => game.changeScene("show", scene) },
  { name: "hideScene", run: ({ game }, scene) => game.changeScene("hide", scene) },
  { name: "openWindow", run: ({ game }, window) => game.window(window).open() },
  { name: "closeWindow", run: ({ game }, window) => game.closeWindow(window) },
  {
    name: "openMenu",
    run: ({ game }, menu, [x, y]) =>
      game.openMenu(menu, x === undefined ? undefined : { x: toFloat(x), y: toFloat(y) }),
  },
  messageCall("showMessage", "message"),
  messageCall("showQuestion", "question"),
  messageCall("showConfirm", "confirm"),
  { name: "signal", run: ({ signals }, path, [tag]) => signals.send(path, toInteger(tag)) },
  { name: "exit", run: ({ game }) => game.exit() },
];
