import { Refusal } from "../../../protocol/refusal.ts";
import { DEFAULT_LOG_LINES } from "../../../protocol/robot/commands.ts";
import { decimal } from "../../../protocol/robot/numbers.ts";
import { fieldLines } from "../../../protocol/robot/write-answers.ts";
import type { Game } from "../../game/game.ts";
import type { Scene } from "../../scenes/scene.ts";
import { requestFocus } from "../../ui/focus.ts";
import { ScrollBar } from "../../widgets/scroll-bar.ts";
import { Scrollable } from "../../widgets/scrollable.ts";
import type { Body, CommandHandlers } from "../command.ts";
import type { Params } from "../params.ts";

/** A value may be as long as one that `cmd` can assign. Parsed as JSON, a whole request file of it would not fit in memory. */
const MAX_VALUE_LENGTH = 1_000_000;

function ownerOf(game: Game, params: Params): Scene {
  const name = params.required("NAME");
  const scenes = params.text("SCENE") ? [game.scene(params.text("SCENE"))] : game.scenes;
  const scene = scenes.find((each) => each.model.has(name));
  if (!scene) throw new Refusal(`variable not found: ${name}`);
  return scene;
}

function variableLines(scene: Scene, name: string): Body {
  const value = scene.model.get(name);
  return fieldLines({ scene: scene.name, name, value: typeof value === "string" ? value : JSON.stringify(value) });
}

function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export const EXTENSION_HANDLERS = {
  "ui.focus"({ game }, { params }) {
    const widget = game.widget(params.required("NAME"));
    const taker = widget.isVisible && widget.isEnabled ? requestFocus(widget) : undefined;
    if (!taker) throw new Refusal(`element cannot take the focus: ${widget.name}`);
    return fieldLines({ focus: taker.name, focusClass: taker.className });
  },
  "ui.scroll"({ game }, { params }) {
    const widget = game.widget(params.required("NAME"));
    const bar = widget instanceof Scrollable ? widget.bar : widget;
    if (!(bar instanceof ScrollBar)) throw new Refusal(`element does not scroll: ${widget.name}`);
    if (!params.text("VALUE") === !params.text("DELTA")) throw new Refusal("either VALUE or DELTA is required");
    bar.moveTo(params.integer("VALUE", bar.range.value + params.integer("DELTA")));
    return fieldLines({ name: bar.name, scrollValue: decimal(bar.range.value, 2) });
  },
  "var.get": ({ game }, { params }) => variableLines(ownerOf(game, params), params.text("NAME")),
  "var.set"({ game }, { params }) {
    const scene = ownerOf(game, params);
    const [name, text] = [params.text("NAME"), params.text("VALUE")];
    if (text.length > MAX_VALUE_LENGTH) throw new Refusal(`VALUE is limited to ${MAX_VALUE_LENGTH} characters`);
    scene.model.set(name, typeof scene.model.get(name) === "string" ? text : jsonOrText(text));
    return variableLines(scene, name);
  },
  log({ log }, { params }) {
    const count = params.integer("N", DEFAULT_LOG_LINES);
    const messages = count > 0 ? log.messages.slice(-count) : [];
    return [`count: ${messages.length}`, ...messages.flatMap((message) => fieldLines({ LOG: message }))];
  },
} satisfies CommandHandlers;
