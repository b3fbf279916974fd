import { messageOf, Refusal } from "../../protocol/refusal.ts";
import type { EngineEvent } from "../base/events.ts";
import { keyNamed, modifierOf } from "../input/keys.ts";
import type { CommandHandler } from "../robot/command.ts";
import type { ScriptContext, ScriptGame } from "../script/script.ts";
import type { Widget } from "../ui/widget.ts";
import { PushButton } from "../widgets/button.ts";
import { ComboBox } from "../widgets/combo-box.ts";
import { ScrollBar } from "../widgets/scroll-bar.ts";
import { ReactionPlayer } from "./player.ts";
import { isForTheEngine, type Reaction, readReactions, type Trigger, writeKeys } from "./reactions.ts";

const WIDGET_SIGNAL = /^UI\\(.+)\\(ONSELECT|SELECTED|Changing|MouseUp)$/;
const OTHER_BUTTONS = new Map<number, "right" | "middle">([
  [2, "right"],
  [3, "middle"],
]);

/** Has a game play a reactions file. Whatever the app's own templates and script handle needs no reaction. */
export function playReactions(context: ScriptContext, script: ScriptGame, text: string, file: string): void {
  let reactions: Reaction[];
  try {
    reactions = readReactions(text);
  } catch (error) {
    throw new Refusal(`${file}: ${messageOf(error)}`);
  }
  const player = new ReactionPlayer(context, script, reactions, file);
  context.events.observe((event) => hear(context, player, event));
  hearRequests(context, player, reactions);
  script.after(0, () => player.react({ start: true }));
}

function hear(context: ScriptContext, player: ReactionPlayer, event: EngineEvent): void {
  const { game, signals } = context;
  const expect = (trigger: Trigger, isHandled: boolean) =>
    player.react(trigger) ?? (isHandled || player.reportUnseen(trigger));
  const handles = (widget: Widget, signal: string) =>
    ["press", "change"].some((action) => widget.blueprint.handles(action)) ||
    signals.isHeard(`UI\\${widget.name}\\${signal}`);

  if (event.type === "click" || event.type === "text") {
    const widget = game.widgets.find(event.element);
    // An edit box goes through texts that were never seen, with each character.
    if (widget && event.type === "text")
      expect({ change: widget.name }, player.knows({ change: widget.name }) || handles(widget, "changed"));
    else if (widget && isButton(widget))
      expect({ click: widget.name }, handles(widget, "OnClick") || widget.parent?.blueprint.handles("change") === true);
  } else if (event.type === "signal") {
    const [, name, signal = ""] = WIDGET_SIGNAL.exec(event.path) ?? [];
    const widget = name === undefined ? undefined : game.widgets.find(name);
    if (!widget?.blueprint.element) return;
    const [button, change] = [OTHER_BUTTONS.get(event.tag), { change: widget.name }];
    if (signal !== "MouseUp")
      expect(change, (widget instanceof ScrollBar && player.knows(change)) || handles(widget, signal));
    else if (button || !isButton(widget)) player.react({ click: widget.name, ...(button && { button }) });
  } else if (event.type === "key" && event.down && event.consumedBy === undefined) {
    const pressed = keyNamed(event.key);
    if (pressed && modifierOf(pressed)) return;
    const key = writeKeys(event.key, event.modifiers);
    const scene = game.scene(event.scene);
    const { focused } = game.window(event.window).ui.roles;
    const triggers = [...[focused?.name, scene.name].flatMap((place) => (place ? { key, in: place } : [])), { key }];
    const isHandled =
      scene.hotKeys.length + Object.keys(scene.handlers).length > 0 || focused?.blueprint.handles("submit") === true;
    expect(triggers.find((trigger) => player.knows(trigger)) ?? { key, in: scene.name }, isHandled);
  }
}

const isButton = (widget: Widget): boolean => widget instanceof PushButton && !(widget instanceof ComboBox);

function hearRequests(
  { commands, signals }: ScriptContext,
  player: ReactionPlayer,
  reactions: readonly Reaction[],
): void {
  const wrap = (name: string, run: (inner: CommandHandler) => CommandHandler) => {
    const command = commands.get(name);
    if (command) commands.set(name, { ...command, run: run(command.run) });
  };
  wrap("signal", (send) => (context, request) => {
    const [signal, tag] = [request.params.required("EVENT"), request.params.integer("TAG")];
    const trigger = { signal, ...(tag !== 0 && { tag }) };
    if (player.react(trigger)) return signals.isHeard(signal) ? send(context, request) : [];
    if (!isForTheEngine(signal) && !signals.isHeard(signal)) player.reportUnseen(trigger);
    return send(context, request);
  });
  wrap("cmd", (run) => (context, request) => {
    const cmd = request.params.required("TEXT");
    if (!player.knows({ cmd })) return run(context, request);
    if (!player.react({ cmd })) player.reportUnseen({ cmd });
    // The text may use the real game's own variables, of which the console here knows nothing.
    context.console.run(cmd);
    return [];
  });
  for (const name of new Set(reactions.flatMap(({ on }) => on.command?.toLowerCase() ?? []))) {
    if (commands.has(name)) continue;
    const run: CommandHandler = (_context, { params }) => {
      const trigger = { command: name, ...(params.all.size > 0 && { params: Object.fromEntries(params.all) }) };
      const { answer, refuse } = player.react(trigger) ?? { refuse: player.reportUnseen(trigger) };
      if (refuse !== undefined) throw new Refusal(refuse);
      return answer ? answer.split("\n") : [];
    };
    commands.set(name, {
      name,
      description: "Answered as the real game was seen to.",
      params: undefined,
      custom: true,
      picture: "writes",
      run,
    });
  }
}
