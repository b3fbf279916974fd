import { Argument, type Command } from "commander";
import { addEngineOptions, type EngineFlags } from "../engine-options.ts";
import { examples, optionOrEnvironment } from "../options.ts";

/** How a game is told to switch its Robot API on. */
const ROBOT_FLAG = /^-robot(=virtual)?$/i;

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
      ...examples("understudy robot", "understudy robot my-game --dir run --clock fast", "understudy -ROBOT=VIRTUAL"),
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
