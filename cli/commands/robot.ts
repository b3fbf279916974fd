import { Argument, type Command, type Option } from "commander";
import type { ClockName } from "../../engine/index.ts";
import { addSharedOptions, examples, optionOrEnvironment, type SharedFlags } from "../options.ts";

export interface EngineFlags extends SharedFlags {
  readonly clock: ClockName;
  readonly extensions?: boolean;
  readonly virtual?: boolean;
  /** The folder of a running game, to answer in the place of ours. */
  readonly targetDir?: string;
}

/** How a game is told to switch its Robot API on. */
const ROBOT_FLAG = /^-robot(=virtual)?$/i;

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

export function defineRobot(program: Command): void {
  const command = program
    .command("robot")
    .summary("run a fake game that answers the Apus Engine's Robot API")
    .description("Run a fake game that takes requests from robot_in.txt and answers in robot_out.txt.")
    .addArgument(new Argument("[app]", "the app folder (default: the built-in demo, env: UNDERSTUDY_APP)"))
    .addOption(optionOrEnvironment("--dir <folder>", "where the two files go (default: the working directory)"));
  addEngineOptions(command)
    .addHelpText("after", "\n-ROBOT and -ROBOT=VIRTUAL are accepted in any case, as a game accepts them.")
    .addHelpText(
      "after",
      examples("understudy robot", "understudy robot my-game --dir run --clock fast", "understudy -ROBOT=VIRTUAL"),
    )
    .action(async (app: string | undefined, flags: EngineFlags & { dir?: string }) => {
      const { runRobot } = await import("../run/robot.ts");
      await runRobot({ ...flags, app: app || process.env.UNDERSTUDY_APP || undefined, dir: flags.dir || "." });
    });

  // Commander has no way to declare a long flag with one dash, so the game's own flag is translated before it parses.
  const parseOptions = command.parseOptions.bind(command);
  command.parseOptions = (args) =>
    parseOptions(args.flatMap((arg) => (ROBOT_FLAG.test(arg) ? (arg.includes("=") ? "--virtual" : []) : arg)));
}
