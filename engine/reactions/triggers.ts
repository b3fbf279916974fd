import { messageOf, Refusal } from "../../protocol/refusal.ts";
import type { EngineEvent } from "../base/events.ts";
import { keyNamed } from "../input/keys.ts";
import type { CommandHandler } from "../robot/command.ts";
import type { ScriptContext, ScriptGame } from "../script/script.ts";
import type { Widget } from "../ui/widget.ts";
import { PushButton } from "../widgets/button.ts";
import { ComboBox } from "../widgets/combo-box.ts";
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
  const listener = new TriggerListener(context, player);
  context.events.observe((event) => listener.hear(event));
  hearRequests(context, player, reactions);
  script.after(0, () => player.react({ start: true }));
}

/** Turns what the widgets and the keyboard do into triggers. */
class TriggerListener {
  readonly #context: ScriptContext;
  readonly #player: ReactionPlayer;
  /** The latest press of each key that had no reaction. The script may yet take it, or ask about it while it is down. */
  readonly #unknownPresses = new Map<string, Trigger>();

  constructor(context: ScriptContext, player: ReactionPlayer) {
    this.#context = context;
    this.#player = player;
  }

  hear(event: EngineEvent): void {
    if (event.type === "click") this.#hearWidget(event.element, "OnClick");
    else if (event.type === "text") this.#hearWidget(event.element, "changed");
    else if (event.type === "key" && event.down && event.consumedBy === undefined) this.#hearKey(event);
    else if (event.type === "key-lost" && event.scene !== undefined) {
      const trigger = this.#unknownPresses.get(event.key);
      if (trigger) this.#player.reportUnseen(trigger);
    } else if (event.type === "signal") {
      const [, name, signal] = WIDGET_SIGNAL.exec(event.path) ?? [];
      if (name && signal) this.#hearWidget(name, signal, OTHER_BUTTONS.get(event.tag));
    }
  }

  #hearWidget(name: string, signal: string, button?: "right" | "middle"): void {
    const player = this.#player;
    const widget = this.#context.game.widgets.find(name);
    if (!widget?.blueprint.element) return;
    const isButton = widget instanceof PushButton && !(widget instanceof ComboBox);
    if (signal === "MouseUp") {
      if (button || !isButton) player.react({ click: widget.name, ...(button && { button }) });
      return;
    }
    if (signal === "OnClick" && !isButton) return;
    const trigger = signal === "OnClick" ? { click: widget.name } : { change: widget.name };
    if (player.react(trigger)) return;
    // An edit box or a scroll bar passes through values that were never seen, on its way to one that was.
    const isInPassing = (signal === "changed" || signal === "Changing") && player.knows(trigger);
    if (!isInPassing && !this.#isHandled(widget, signal)) player.reportUnseen(trigger);
  }

  #isHandled({ blueprint, parent, name }: Widget, signal: string): boolean {
    const hasAction =
      ["press", "change", "submit"].some((event) => blueprint.handles(event)) || parent?.blueprint.handles("change");
    return hasAction || this.#context.signals.hearerCount(`UI\\${name}\\${signal}`) > 0;
  }

  #hearKey({ key: name, modifiers, scene, window }: Extract<EngineEvent, { type: "key" }>): void {
    const { roles, devices } = this.#context.game.window(window).ui;
    const key = writeKeys(name, modifiers);
    const triggers = [...[roles.focused?.name, scene].flatMap((place) => (place ? { key, in: place } : [])), { key }];
    const trigger = triggers.find((each) => this.#player.knows(each)) ?? { key, in: scene };
    this.#unknownPresses.delete(name);
    if (this.#player.react(trigger))
      devices.unnoticed.delete(keyNamed(name)?.scancode ?? Number(name.slice("Scan".length)));
    else this.#unknownPresses.set(name, trigger);
  }
}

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
    const isHeard = signals.hearerCount(signal) > 0;
    if (player.react(trigger)) return isHeard ? send(context, request) : [];
    if (!isForTheEngine(signal) && !isHeard) player.reportUnseen(trigger);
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
