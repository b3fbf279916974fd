import { delimiter } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_DIALECT, DIALECT_NAMES, type DialectName } from "../protocol/dialect-table.ts";

/** An option that can also come from `UNDERSTUDY_<NAME>`, for callers that spawn a fixed command line. Flags win. */
export function optionOrEnvironment(flags: string, description: string): Option {
  const option = new Option(flags, description);
  const variable = `UNDERSTUDY_${option.name().toUpperCase().replaceAll("-", "_")}`;
  // A CI matrix sets a variable that it has no value for to "".
  return process.env[variable] === "" ? option : option.env(variable);
}

export function dialectOption(): Option {
  return optionOrEnvironment(
    "--dialect <name>",
    "follow the protocol document (spec), the engine it described (engine) or the newest (latest)",
  )
    .choices(DIALECT_NAMES)
    .default(DEFAULT_DIALECT);
}

/** The flag `--plugin` fills the option `plugins`. Its environment variable lists several as `PATH` does, or with commas. */
export function pluginOption(): Option {
  const option = optionOrEnvironment("--plugin <file>", "load a plug-in, an ES module; repeatable");
  option.attributeName = () => "plugins";
  return option.argParser((text, earlier: string[] = []) => {
    const files = text === process.env.UNDERSTUDY_PLUGIN ? text.replaceAll(",", delimiter).split(delimiter) : [text];
    if (text === "") throw new InvalidArgumentError("Give a plug-in's file.");
    return [...earlier, ...files.flatMap((file) => file.trim() || [])];
  });
}

/** The arguments with which `addHelpText` closes a command's help with examples. */
export function examples(...commandLines: string[]): [position: "after", text: string] {
  return ["after", `\nExamples:\n${commandLines.map((line) => `  ${line}`).join("\n")}`];
}

/** The flags that `ui-preview`, `robot` and `exec` share. */
export interface SharedFlags {
  readonly dialect: DialectName;
  /** A port, 0 for any free one; `false` if the environment switched it off. */
  readonly inspect?: number | false;
  readonly journal?: string;
  readonly trace?: string;
  readonly lint: "off" | "warn" | "fail";
  readonly allow?: readonly string[];
  readonly fault?: readonly string[];
  readonly plugins?: readonly string[];
  /** The shell command that starts another implementation, to answer in the place of ours. */
  readonly target?: string;
  /** In seconds. */
  readonly targetTimeout?: number;
}

export function addSharedOptions(command: Command): Command {
  const inspect = optionOrEnvironment("--inspect [port]", "serve the inspector, on a free port unless one is given");
  const lint = optionOrEnvironment("--lint <level>", "report the client's mistakes; fail also makes the exit status 1");
  const fault = optionOrEnvironment("--fault <name[=arg]>", "misbehave on purpose; repeatable; a wrong name lists all");
  const timeout = optionOrEnvironment("--target-timeout <seconds>", "how long a target gets to start or answer (20)");
  return command
    .addOption(dialectOption())
    .addOption(inspect.preset("0").argParser(parsePort))
    .addOption(optionOrEnvironment("--journal <file>", "write requests, answers and their effects as JSON Lines"))
    .addOption(optionOrEnvironment("--trace <file>", "write the run, with its pictures, as one HTML file"))
    .addOption(lint.choices(["off", "warn", "fail"]).default("off"))
    .addOption(optionOrEnvironment("--allow <rule>", "turn one lint rule off; repeatable").argParser(addToList))
    .addOption(fault.argParser(addToList))
    .addOption(pluginOption())
    .addOption(optionOrEnvironment("--target <command>", "stand in front of the engine that this shell command starts"))
    .addOption(timeout.argParser(parseSeconds));
}

/** Gathers the values of a repeated flag. Unlike `addToList`, it leaves commas alone. */
export function addWhole(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

export function addToList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").flatMap((name) => name.trim() || [])];
}

const MAX_SECONDS = 1_000_000;

export function parseSeconds(text: string): number {
  if (Number(text) > 0 && Number(text) <= MAX_SECONDS) return Number(text);
  throw new InvalidArgumentError("Give a number of seconds above 0.");
}

const MAX_PORT = 65535;

/** The words are for the environment, where a switch needs a value. Nobody means port 1. */
function parsePort(text: string): number | false {
  if (/^(1|true|yes|on)$/i.test(text)) return 0;
  if (/^(false|no|off)$/i.test(text)) return false;
  if (/^\d+$/.test(text) && Number(text) <= MAX_PORT) return Number(text);
  throw new InvalidArgumentError(`Give a port up to ${MAX_PORT}, or none; put any other argument before --inspect.`);
}
