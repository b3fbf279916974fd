import { describe, expect, it } from "vitest";
import { understudy } from "../support/bins.ts";
import { folderWith } from "../support/command.ts";
import { request } from "../support/host.ts";

// These run the bins, because a function's stack frame is at its largest before it has been optimised.

const LIBRARY = new URL("../../dist/index.js", import.meta.url);
const nested = (open: string, inside: string, close: string) => open.repeat(250) + inside + close.repeat(250);
const DEEP_HOLE = `{${nested("(0 or 1 and 1 == 1 + 0 * ", "1", ") + 0")}}`;
const INNERMOST = `<p id="Last" h="{1}" style="w: calc(${nested("(", "9", ")")}); gap: ${DEEP_HOLE}">${DEEP_HOLE}</p>`;

/** Eight classes that nest to exactly the limit of 1,280 tags. */
const classesOf = (open: string) =>
  Array.from({ length: 8 }, (_, index) => [
    `C${index}`,
    open.repeat(159) + (index < 7 ? `<C${index + 1}/>` : INNERMOST) + `</${/\w+/.exec(open)}>`.repeat(159),
  ]);

describe.each(["<div>", "<row>", '<div position="relative" left="1">', '<div position="absolute">', "<scroll>"])(
  "%s nested to the limit, around the deepest expressions",
  (open) => {
    it("is drawn, picked and listed by the host", () => {
      const loads = classesOf(open).map(([name, xml]) => request("load", name, xml, "* { gap: 1 }"));
      const input = [...loads.reverse(), 'file a ""', "show C0", "input pointer 1 1 1", "frame", "frame", "tree"];
      const { stdout } = understudy(["ui-preview"], { input: input.join("\n") });
      expect(stdout.split("\n").filter((line) => /^(fail|err) /.test(line))).toEqual([]);
      expect(stdout).toMatch(/^text .* "1"$/m);
    });

    it("is drawn, picked and listed by a fake game", () => {
      const app = folderWith({
        ...Object.fromEntries(classesOf(open).map(([name, xml]) => [`${name}.xml`, xml])),
        "app.json": '{"windows": [{"scenes": [{"name": "C0"}]}]}',
      });
      const client = `const game = new (await import("${LIBRARY}")).RobotClient({ dir: process.env.ROBOT_DIR });
        const parameters = { X: 1, Y: 1, MODE: "virtual", NAME: "Last", HIERARCHY: "yes" };
        for (const command of ["input.mode", "mouse.move", "ui.hittest", "screenshot", "ui.element", "ui.tree"])
          process.stderr.write((await game.send(command, parameters)).message);`;
      const command = [process.execPath, "--input-type=module", "-e", client];
      const { status, stderr } = understudy(["exec", "--app", app, "--clock", "fast", "--", ...command]);
      expect([status, stderr]).toEqual([0, ""]);
    });
  },
);

it("measures the deepest tree inside rows that overflow", () => {
  const classes = classesOf("<row>").map(([name, xml]) => [
    name,
    xml
      .replace(/<row>/g, (row, at) => (name === "C0" && at < 40 ? `${row}<p>a bb ccc</p>` : row))
      .replace(INNERMOST, "<p>x</p>"),
  ]);
  const input = [
    "viewport 90 90 1",
    ...classes.reverse().map(([name, xml]) => request("load", name, xml, "")),
    "show C0",
    "frame",
  ];
  expect(understudy(["ui-preview"], { input: input.join("\n") }).stdout).toMatch(/ "x"\nend\nok\n$/);
});
