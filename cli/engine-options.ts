import type { Command, Option } from "commander";
import type { ClockName } from "../engine/index.ts";
import { addSharedOptions, optionOrEnvironment, type SharedFlags } from "./options.ts";

export interface EngineFlags extends SharedFlags {
  readonly clock: ClockName;
  readonly extensions?: boolean;
  readonly virtual?: boolean;
  /** The folder of a running game, to answer in the place of ours. */
  readonly targetDir?: string;
}

/** Commander takes any value of a switch's variable for "on", even `0`. */
function addSwitch(command: Command, option: Option): void {
  command.addOption(option).on(`optionEnv:${option.name()}`, () => {
    const off = /^(|0|false|no|off)$/i.test(process.env[option.envVar ?? ""] ?? "");
    command.setOptionValueWithSource(option.attributeName(), !off, "env");
  });
}

/** Declares the flags of `EngineFlags`, for every command that starts an engine. */
export function addEngineOptions(command: Command): Command {
  const clock = optionOrEnvironment("--clock <name>", "real time, virtual time with no waiting, or time moved by hand");
  command.addOption(clock.choices(["real", "fast", "manual"]).default("real"));
  addSwitch(command, optionOrEnvironment("--extensions", "add ui.focus, ui.scroll, var.get, var.set and log"));
  addSwitch(command, optionOrEnvironment("--virtual", "open every window in virtual mode, as -ROBOT=VIRTUAL does"));
  const targetDir = optionOrEnvironment("--target-dir <folder>", "stand in front of the game that is running there");
  return addSharedOptions(command).addOption(targetDir.conflicts("target")).hook("preAction", refuseOurFlagsForTarget);
}

/** The environment's settings are let through, since they may be meant for the target. */
function refuseOurFlagsForTarget(command: Command): void {
  const { target, targetDir } = command.opts<EngineFlags>();
  const ours = ["clock", "extensions", "virtual", ...(targetDir ? ["app"] : [])];
  const given = ours.find((name) => command.getOptionValueSource(name) === "cli");
  if (given && (target || targetDir)) command.error(`error: --${given} needs our own engine, not a target`);
}
