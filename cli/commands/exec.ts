import type { Command, Option } from "commander";
import type { ProtocolName } from "../../protocol/dialect-table.ts";
import { addEngineOptions } from "../engine-options.ts";
import { addToList, examples, optionOrEnvironment, parseSeconds } from "../options.ts";
import type { ExecFlags } from "../run/exec.ts";

const DESCRIPTION = `Run a client, and clean up after it. A Robot client gets a fake game in a fresh folder, which ROBOT_DIR names.
A studio (--protocol ui-preview) gets ludic and ludic-ui-preview on its PATH, and all its hosts make one run.`;

const EXIT_STATUS = `
The exit status is the command's, or 128+n after signal n. It is 127 if the command is not found, 126 if it
cannot be run, 2 for a mistake in the set-up, and 1 if the command passed but the fake is broken, the target
failed, or --lint fail found something. With --matrix it is 1 if any run failed.`;

const ONLY_FOR: Readonly<Record<ProtocolName, readonly string[]>> = {
  robot: ["app", "keep", "clock", "extensions", "virtual", "target-dir"],
  "ui-preview": ["font"],
};
const MATRIX_ONLY = ["skip", "timeout"];
/** The matrix sets these for each run. */
const SET_BY_MATRIX = ["matrix", "dialect", "fault", "lint", ...MATRIX_ONLY];

export function defineExec(program: Command): void {
  const protocol = optionOrEnvironment("--protocol <name>", "what the command speaks");
  const command = program
    .command("exec")
    .summary("run a Robot client or a studio against Understudy, and judge it")
    .description(DESCRIPTION)
    .usage("[options] -- <command...>")
    .argument("<command...>", "the program and its arguments; no shell reads them")
    .passThroughOptions()
    .addOption(protocol.choices(Object.keys(ONLY_FOR)).default("robot"))
    .option("--matrix", "run it in each dialect and under each fault that it must ride out, with lint on")
    .option("--skip <run>", "leave one run out of the matrix; repeatable", addToList)
    .option("--timeout <seconds>", "end a run of the matrix after this long (default: when it hangs)", parseSeconds)
    .addOption(optionOrEnvironment("--font <dir>", "the font of each host that is started without one"))
    .addOption(optionOrEnvironment("--app <folder>", "the app folder (default: the built-in demo)"))
    .addOption(optionOrEnvironment("--keep <folder>", "use this folder for the two files, and leave it behind"));
  addEngineOptions(command)
    .hook("preAction", refuseIdleFlags)
    .addHelpText("after", EXIT_STATUS)
    .addHelpText(
      ...examples(
        "understudy exec -- understudy ask ui.tree",
        "understudy exec --app my-game --clock fast --lint fail -- npm test",
        "understudy exec --fault crlf --fault half-written -- python3 client.py",
        "understudy exec --protocol ui-preview --matrix -- npm test",
      ),
    )
    .action(async (commandLine: string[], flags: ExecFlags) => {
      if (flags.matrix)
        await (await import("../run/matrix.ts")).runExecMatrix(commandLine, flags, sharedWords(command));
      else await (await import("../run/exec.ts")).runExec(commandLine, flags);
    });
}

function optionsFrom(command: Command, ...sources: string[]): Option[] {
  return command.options.filter((option) =>
    sources.includes(command.getOptionValueSource(option.attributeName()) ?? ""),
  );
}

/** A flag that would do nothing is refused. The environment's settings are let through, as they may be for another command. */
function refuseIdleFlags(command: Command): void {
  const { protocol, matrix } = command.opts<ExecFlags>();
  const other = protocol === "robot" ? "ui-preview" : "robot";
  for (const name of optionsFrom(command, "cli").map((option) => option.name())) {
    if (ONLY_FOR[other].includes(name)) command.error(`error: --${name} needs --protocol ${other}`);
    if (MATRIX_ONLY.includes(name) && !matrix) command.error(`error: --${name} needs --matrix`);
    if (name === "inspect" && matrix)
      command.error("error: --inspect is for one run; the matrix prints the line for each");
  }
}

/** The flags that every run of a matrix shares, as they would be typed. */
function sharedWords(command: Command): string[] {
  const { protocol } = command.opts<ExecFlags>();
  const idle = [...SET_BY_MATRIX, "inspect", ...ONLY_FOR[protocol === "robot" ? "ui-preview" : "robot"]];
  return optionsFrom(command, "cli", "env").flatMap((option) => {
    const flag = `--${option.name()}`;
    const values = idle.includes(option.name()) ? [] : [command.getOptionValue(option.attributeName())].flat();
    return values.flatMap((value) => (typeof value === "boolean" ? (value ? flag : []) : [flag, String(value)]));
  });
}
