import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { surviveClosedPipes } from "../platform/closed-pipes.ts";
import { defineAsk } from "./commands/ask.ts";
import { defineCapture } from "./commands/capture.ts";
import { defineCheck } from "./commands/check.ts";
import { defineConformance } from "./commands/conformance.ts";
import { defineDiff } from "./commands/diff.ts";
import { defineDrive } from "./commands/drive.ts";
import { defineExec } from "./commands/exec.ts";
import { definePaint } from "./commands/paint.ts";
import { defineRender } from "./commands/render.ts";
import { defineRobot } from "./commands/robot.ts";
import { defineUiPreview } from "./commands/ui-preview.ts";
import { ExitStatus, statusFor } from "./exit-status.ts";
import { examples } from "./options.ts";

/**
 * The commands, under the headings of `--help`, which are the manual's three readers. Each definition only declares flags;
 * its action imports the code that does the work, so start-up stays short.
 */
const COMMANDS = {
  "Test a client (docs/test-your-client.md):": [
    defineExec,
    defineRobot,
    defineUiPreview,
    defineCapture,
    defineDiff,
    defineDrive,
    defineAsk,
  ],
  "Judge an engine (docs/conformance.md):": [defineConformance],
  "Experiment with a protocol and its templates (docs/plugins.md):": [defineCheck, defineRender, definePaint],
};

/** How a game is told to switch its Robot API on. */
const ROBOT_FLAG = /^-robot(=.*)?$/i;

/** What a bin does: it runs the program as the whole process. */
export function main(args: readonly string[]): Promise<void> {
  surviveClosedPipes(ExitStatus.usage);
  return runProgram(args);
}

export async function runProgram(args: readonly string[]): Promise<void> {
  const program = new Command("understudy")
    .description(manifest.description)
    .version(manifest.version)
    .enablePositionalOptions()
    .showHelpAfterError("(add --help for usage)")
    .addHelpText(
      ...examples(
        "understudy exec --lint fail -- understudy drive click OkButton",
        "understudy robot --inspect",
        'understudy conformance ui-preview --origin document --target "ludic-ui-preview"',
        "understudy help exec",
      ),
    )
    .exitOverride();
  for (const [heading, definitions] of Object.entries(COMMANDS)) {
    program.commandsGroup(heading);
    for (const define of definitions) define(program);
  }
  program.commandsGroup("Learn more:").helpCommand(true);

  const namesCommand = program.commands.some((command) => command.name() === args[0]);
  const startedAsGame = !namesCommand && args.some((arg) => ROBOT_FLAG.test(arg));
  try {
    await program.parseAsync(startedAsGame ? ["robot", ...args] : args, { from: "user" });
  } catch (error) {
    process.exitCode = statusFor(error);
  }
}
