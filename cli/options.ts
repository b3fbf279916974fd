import { Option } from "commander";

/** An option that can also come from `UNDERSTUDY_<NAME>`, for callers that spawn a fixed command line. Flags win. */
export function optionOrEnvironment(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(`UNDERSTUDY_${option.name().toUpperCase().replaceAll("-", "_")}`);
}

export function dialectOption(): Option {
  return optionOrEnvironment("--dialect <name>", "follow the protocol document (spec) or the real engine (engine)")
    .choices(["spec", "engine"])
    .default("spec");
}

/** The closing section of a command's help. */
export function examples(...commandLines: string[]): string {
  return `\nExamples:\n${commandLines.map((line) => `  ${line}`).join("\n")}`;
}
