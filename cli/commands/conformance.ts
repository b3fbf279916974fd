import { availableParallelism } from "node:os";
import { type Command, InvalidArgumentError, Option } from "commander";
import { ORIGIN_NAMES, type Origin } from "../../conformance/suite/case.ts";
import type { Shard } from "../../conformance/suite/select-cases.ts";
import { addWhole, dialectOption, examples, pluginOption } from "../options.ts";

/** A day: longer than any case, and short enough for a timer. */
const MAX_TIMEOUT_SECONDS = 86_400;
/** Much of a case is spent waiting for a poll, so even a small machine has room for this many. */
const LEAST_JOBS = 4;

const load = () => import("../run/conformance.ts");

export function defineConformance(program: Command): void {
  const conformance = program
    .command("conformance")
    .description("judge an implementation of either protocol")
    .option("--coverage", "print each section of the two protocol documents with its cases")
    .helpCommand(true)
    .action(async ({ coverage }, { args: [word] }) => {
      const names = conformance.commands.map((command) => command.name()).join(", ");
      if (word !== undefined) conformance.error(`error: unknown command '${word}'; expected one of ${names}`);
      return coverage ? (await load()).coverage() : conformance.help({ error: true });
    });

  judging(conformance.command("ui-preview"))
    .description("judge a ui-preview host")
    .addOption(noDefaultFontOption())
    .addHelpText(
      ...examples(
        'understudy conformance ui-preview --dialect engine --target "ludic ui-preview --no-default-font"',
        "understudy conformance ui-preview my-transcripts/ --junit report.xml",
      ),
    )
    .action(async (cases, options) => (await load()).judgeHost(cases, withFontFlag(options)));

  judging(conformance.command("robot"))
    .description("judge a game's Robot API")
    .addOption(new Option("--dir <folder>", "judge the game that is already running there").conflicts("target"))
    .option("--disturb", "with --dir, also play cases whose commands can change the game")
    .addOption(new Option("--app <folder>", "the app to run instead of the conformance app").conflicts("dir"))
    .addHelpText(
      "after",
      "\nA target is started for each case, with ROBOT_DIR and UNDERSTUDY_DIR naming a fresh folder for its two files" +
        "\nand UNDERSTUDY_APP naming the app.",
    )
    .addHelpText(
      ...examples(
        `understudy conformance robot --dialect engine --target 'cd "$ROBOT_DIR" && /opt/game -ROBOT' any-game`,
        "understudy conformance robot --dialect engine --dir /opt/game",
      ),
    )
    .action(async (cases, options) => (await load()).judgeGame(cases, options));

  conformance
    .command("record")
    .description("stand between a studio and a ui-preview host, and save their exchange as a case")
    .requiredOption("--target <command>", "the shell command that starts the host", commandLine)
    .requiredOption("-o, --output <file>", "the case to write; if it exists, a number is added to the name")
    .addHelpText(...examples('understudy conformance record --target "ludic ui-preview" -o session.txt'))
    .action(async (options) => (await load()).record(options));

  choosingCases(conformance.command("compare"))
    .description("send the same requests to two ui-preview hosts, and report how their replies differ, by cause")
    .requiredOption("--target <command>", "the shell command that starts one host", commandLine)
    .option("--against <command>", "the shell command that starts the other (default: ours)", commandLine)
    .addOption(noDefaultFontOption())
    .option("--json <file>", "also write every difference as JSON")
    .addHelpText(
      ...examples('understudy conformance compare --dialect latest --target "ludic ui-preview --no-default-font"'),
    )
    .action(async (cases, options) => (await load()).compare(cases, withFontFlag(options)));

  // This comes last so that the subcommands do not inherit it. The action above names an unknown subcommand itself.
  conformance.allowExcessArguments();
}

function choosingCases(command: Command): Command {
  return command
    .argument("[cases...]", "case files, folders of them, or built-in cases and groups (default: all built-in cases)")
    .addOption(dialectOption())
    .option("--filter <text>", "only cases whose name has this text or matches this glob; may be repeated", addWhole)
    .option(
      "--exclude <text>",
      "leave out cases whose name has this text or matches this glob; may be repeated",
      addWhole,
    )
    .option(
      "--origin <name>",
      `only cases whose expectations come from: ${ORIGIN_NAMES.join(", ")}; may be repeated`,
      origins,
    )
    .option(
      "--section <name>",
      "only cases about this section of the document, by number or name; may be repeated",
      addWhole,
    )
    .option("--shard <i/n>", "only the i-th of n equal shares of the cases", shard)
    .option("--timeout <seconds>", "the time limit for one case", seconds, 20)
    .option("-j, --jobs <count>", "how many cases run at once", count, Math.max(LEAST_JOBS, availableParallelism()));
}

function judging(command: Command): Command {
  return choosingCases(command)
    .option("--target <command>", "the shell command that starts the implementation (default: ours)", commandLine)
    .addOption(pluginOption().conflicts("dir"))
    .option("--list", "print the chosen cases and run none")
    .option("--coverage", "print the chosen cases by section of the document, and run none")
    .option("--known-failures <file>", 'cases that are expected to fail, one "NAME # reason" a line')
    .option("--update-known-failures", "make that file agree with this run")
    .option("--junit <file>", "write a JUnit report")
    .option("--json <file>", "write a JSON report")
    .option("-q, --quiet", "print only failures and the totals");
}

function noDefaultFontOption(): Option {
  return new Option(
    "--no-default-font",
    "add this flag to each host's command; our own host never has a default font here",
  );
}

function withFontFlag<Flags extends { defaultFont: boolean; target?: string; against?: string }>(flags: Flags): Flags {
  const flagged = (command?: string) => (command && !flags.defaultFont ? `${command} --no-default-font` : command);
  return { ...flags, target: flagged(flags.target), against: flagged(flags.against) };
}

function origins(text: string, earlier: Origin[] = []): Origin[] {
  const origin = ORIGIN_NAMES.find((name) => name === text.toLowerCase());
  if (!origin) throw new InvalidArgumentError(`Expected one of ${ORIGIN_NAMES.join(", ")}.`);
  return [...earlier, origin];
}

/** An unset shell variable must not make us judge ourselves and pass. */
function commandLine(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("Expected a command.");
  return text;
}

function shard(text: string): Shard {
  const [index = 0, total = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > total) throw new InvalidArgumentError("Expected i/n with i from 1 to n, such as 2/4.");
  return { index, count: total };
}

function seconds(text: string): number {
  const value = Number(text);
  if (value > 0 && value <= MAX_TIMEOUT_SECONDS) return value;
  throw new InvalidArgumentError(`Expected seconds, above 0 and up to ${MAX_TIMEOUT_SECONDS}.`);
}

function count(text: string): number {
  if (!/^[1-9]\d{0,3}$/.test(text)) throw new InvalidArgumentError("Expected a whole number from 1 to 9999.");
  return Number(text);
}
