import { Refusal } from "../../protocol/refusal.ts";
import type { Happening } from "../base/events.ts";
import type { Signal } from "../base/signals.ts";
import { EXIT_SIGNAL, type Game, NotFound } from "../game/game.ts";
import { keyOfTag } from "../input/keys.ts";
import type { Traits } from "../ui/traits.ts";
import { globalRect } from "../ui/widget-geometry.ts";
import { deliverButton } from "../window/mouse-router.ts";
import type { CommandContext } from "./command.ts";

export interface EngineSignal {
  readonly path: string;
  /** What follows the path, for the manual. */
  readonly argument?: string;
  readonly description: string;
  /** A queued one takes effect at the start of the next frame; any other at once. */
  readonly queued?: boolean;
  run(context: CommandContext, signal: Signal): void;
}

const VERBS = new Map<string, (traits: Traits) => Partial<Traits>>([
  ["show", () => ({ visible: true })],
  ["hide", () => ({ visible: false })],
  ["toggle", ({ visible }) => ({ visible: !visible })],
  ["enable", () => ({ enabled: true })],
  ["disable", () => ({ enabled: false })],
  ["toggleenabled", ({ enabled }) => ({ enabled: !enabled })],
]);

/** A key signal goes to the window whose input sent it; one that a client sent goes to the main window. */
const windowOf = (game: Game, { window }: Signal) => (window ? game.window(window) : game.main);

export const ENGINE_SIGNALS: readonly EngineSignal[] = [
  {
    path: EXIT_SIGNAL,
    description: "Ends the game. A batch with anything still postponed is never answered.",
    queued: true,
    run: ({ game }) => {
      game.exiting = true;
    },
  },
  {
    path: "Engine\\Cmd\\SwitchToScene",
    argument: "<scene>",
    description: "Switches to a full-screen scene.",
    queued: true,
    run: ({ game }, { rest }) => game.changeScene("switchTo", rest),
  },
  {
    path: "Engine\\Cmd\\ShowWindow",
    argument: "<scene>",
    description: "Shows a windowed scene.",
    queued: true,
    run: ({ game }, { rest }) => game.changeScene("show", rest),
  },
  {
    path: "Engine\\Cmd\\HideWindow",
    argument: "<scene>",
    description: "Hides a windowed scene.",
    queued: true,
    run: ({ game }, { rest }) => game.changeScene("hide", rest),
  },
  {
    path: "Engine\\ActivateWnd",
    description: "Clears the focus if its tag is 0.",
    run: ({ game }, { tag }) => tag === 0 && game.main.ui.focus(undefined),
  },
  {
    path: "UI\\Click",
    argument: "<element>",
    description: "Clicks a visible, enabled element, in either mode and whatever covers it.",
    queued: true,
    run({ game }, { rest }) {
      const widget = game.widget(rest);
      if (!widget.isVisible || !widget.isEnabled) {
        return widget.reportLostClick(widget.isVisible ? "disabled" : "hidden");
      }
      const { left, top, right, bottom } = globalRect(widget);
      const centre = { x: (left + right) >> 1, y: (top + bottom) >> 1 };
      for (const down of [true, false]) deliverButton(widget, "left", down, centre);
    },
  },
  {
    path: "UI\\SetFocus",
    argument: "<element>",
    description: "Focuses any visible, enabled element. No name, or `NIL`, clears the focus.",
    queued: true,
    run({ game }, { rest }) {
      if (rest === "" || rest === "NIL") return game.main.ui.focus(undefined);
      const widget = game.widget(rest);
      if (widget.isVisible && widget.isEnabled) widget.window.focus(widget.focusTaker ?? widget);
    },
  },
  {
    path: "UI\\Cmd",
    argument: "<verb>:<element>",
    description: "Takes the verb `Show`, `Hide`, `Toggle`, `Enable`, `Disable` or `ToggleEnabled`.",
    run({ game }, { rest }) {
      const [, verb = "", name = ""] = /^([^:]*):(.*)$/s.exec(rest) ?? [];
      const change = VERBS.get(verb.toLowerCase());
      if (!change)
        throw new Refusal(`expected <verb>:<element>, the verb being one of ${[...VERBS.keys()].join(", ")}`);
      const widget = game.widget(name);
      widget.write({ traits: change(widget.traits) });
    },
  },
  {
    path: "KBD\\KeyDown",
    description: "Presses a key, in either mode. The tag is the key code plus 65536 times the scancode.",
    run: ({ game }, signal) => windowOf(game, signal).ui.devices.receiveKey(keyOfTag(signal.tag), true),
  },
  {
    path: "KBD\\KeyUp",
    description: "Releases a key.",
    run: ({ game }, signal) => windowOf(game, signal).ui.devices.receiveKey(keyOfTag(signal.tag), false),
  },
  {
    path: "KBD\\UniChar",
    description: "Types the UTF-16 unit in the tag.",
    run: ({ game }, signal) => windowOf(game, signal).keyboard.type(signal.tag),
  },
  {
    path: "CmdProc\\Exec",
    argument: "<text>",
    description: "Does what `cmd` does.",
    run({ console }, { rest }) {
      const failure = console.run(rest);
      if (failure) throw new Refusal(failure);
    },
  },
  {
    path: "Scenes",
    argument: "<scene>\\<path>",
    description: "Goes to the scene's `onSignal` handler.",
    run({ game, signals }, { path, rest, tag }) {
      const [name = ""] = rest.split("\\", 1);
      const scene = game.scene(name);
      if (!scene.handlers.onSignal && signals.hearerCount(path) === 1)
        throw new Refusal(`scene ${scene.name} has no onSignal handler`);
      scene.tell("onSignal", { path: rest.slice(name.length + 1), tag });
    },
  },
];

function lostSignal({ path, rest }: Signal, error: Refusal): Happening {
  const lost = { type: "signal-lost", path, message: error.message } as const;
  const meant = error instanceof NotFound && error.nearest();
  return meant ? { ...lost, nearest: path.slice(0, -rest.length) + rest.replace(error.sought, () => meant) } : lost;
}

/** A signal is answered OK whatever comes of it, so one that cannot be obeyed is only logged, and told to observers. */
export function listenToSignals(context: CommandContext, table: readonly EngineSignal[]): void {
  for (const { path, queued, run } of table) {
    context.signals[queued ? "listenQueued" : "listen"](path, (signal) => {
      try {
        run(context, signal);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        context.log.write(`signal ${signal.path}: ${error.message}`);
        if (signal.fromClient) context.events.emit?.(lostSignal(signal, error));
      }
    });
  }
}
