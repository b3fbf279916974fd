import type { Command } from "commander";
import type { Driver } from "../../client/drive/driver.ts";
import { addGameOptions } from "../game-options.ts";
import { examples } from "../options.ts";
import type { DriveFlags } from "../run/drive.ts";

const TARGETS = `
A target is an element's name, or else the caption of something that can be reached. A step waits until it can act,
and then prints what changed. The exit status is 1 if the step failed, and 2 if no game answered.`;

export function defineDrive(program: Command): void {
  const drive = program
    .command("drive")
    .summary("look at a running game, and click and type in it by name or caption")
    .description("Look at a running game, real or emulated, and act in it as a person would.");
  const addFlags = (command: Command) =>
    addGameOptions(command, "how long to wait for an answer, or until a step can act")
      .option("--window <name>", "the window to look at and act in (default: the main one)")
      .option("--json", "print the result as JSON");
  addFlags(drive)
    .addHelpText("after", TARGETS)
    .addHelpText(
      ...examples(
        "understudy drive look",
        'understudy drive fill NameEdit "Ada Lovelace"',
        'understudy drive click "Save driver"',
        "understudy drive --dir game/bin wait Loading --gone",
      ),
    );

  const step = (usage: string, description: string) => addFlags(drive.command(usage).description(description));
  const run = async (command: Command, act: (driver: Driver) => ReturnType<Driver["look" | "shot"]>) => {
    const { runDrive } = await import("../run/drive.ts");
    // A flag may stand before or after the step's name.
    const before = Object.entries(drive.opts()).filter(([name]) => command.getOptionValueSource(name) !== "cli");
    await runDrive({ ...command.opts<DriveFlags>(), ...Object.fromEntries(before) }, command.name(), act);
  };
  step("look", "print an outline of what a person could see").action((_flags, command) =>
    run(command, (driver) => driver.look()),
  );
  step("shot <file>", "save a picture of the main window").action((file, _flags, command) =>
    run(command, (driver) => driver.shot(file)),
  );
  step("click <target>", "click an element").action((target, _flags, command) =>
    run(command, (driver) => driver.click(target)),
  );
  step("fill <target> <text>", "replace an edit box's text").action((target, text, _flags, command) =>
    run(command, (driver) => driver.fill(target, text)),
  );
  step("select <target> <option>", "choose a combo box's item, a list's line by its number, or a menu's line").action(
    (target, option, _flags, command) => run(command, (driver) => driver.select(target, option)),
  );
  step("press <keys...>", "tap each key, such as Enter or Ctrl+S").action((keys, _flags, command) =>
    run(command, (driver) => driver.press(keys)),
  );
  step("wait <target>", "wait until an element can be seen")
    .option("--gone", "wait until it no longer can")
    .action((target, { gone = false }, command) => run(command, (driver) => driver.wait(target, gone)));
}
