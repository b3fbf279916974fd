import { toJsonSchema } from "@valibot/to-json-schema";
import { expect, it } from "vitest";
import { MANIFEST_SCHEMA } from "../../engine/app/manifest.ts";
import { FIELD_NAMES } from "../../engine/console/fields.ts";
import { STATEMENTS } from "../../engine/console/statements.ts";
import { NAMED_KEYS } from "../../engine/input/keys.ts";
import { launchEngine } from "../../engine/node/launch.ts";
import { REACTIONS_SCHEMA } from "../../engine/reactions/reactions.ts";
import { ENGINE_SIGNALS } from "../../engine/robot/engine-signals.ts";
import { packagePath } from "../../platform/package-path.ts";
import { BUILT_IN_COMMANDS, EXTENSION_COMMANDS } from "../../protocol/robot/commands.ts";
import { DIFFERENCES } from "../../protocol/robot/dialect.ts";
import { code, dialectTable, expectSections, readPage, table } from "../support/docs.ts";
import { answersIn, batchText } from "../support/engine.ts";
import { appFolder } from "../support/engine-process.ts";

// The converter gives up on the scene's model, which is checked by a function.
const schema = toJsonSchema(MANIFEST_SCHEMA, {
  overrideSchema: ({ valibotSchema, jsonSchema }) =>
    valibotSchema.type === "custom" ? { ...jsonSchema, type: "object" } : undefined,
});

it("ships the schema of app.json", () =>
  expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(packagePath("schema/app.schema.json")));

it("ships the schema of a reactions file", () =>
  expect(`${JSON.stringify(toJsonSchema(REACTIONS_SCHEMA), null, 2)}\n`).toMatchFileSnapshot(
    packagePath("schema/reactions.schema.json"),
  ));

it("lists the differences between the dialects", () =>
  expectSections("robot.md", { dialects: dialectTable(DIFFERENCES) }));

it("lists the fields of app.json", () => {
  const fields = ({ properties }) =>
    table(
      ["Field", "Default", "Meaning"],
      Object.entries(properties).map(([name, field]) => [
        code(name),
        field.default === undefined ? "" : code(JSON.stringify(field.default)),
        field.description + (field.enum ? ` One of ${field.enum.map(code).join(", ")}.` : ""),
      ]),
    );
  const window = schema.properties.windows.items;
  return expectSections("fake-game.md", { window: fields(window), scene: fields(window.properties.scenes.items) });
});

it("has a guide whose game runs as it says", async () => {
  const blocks = readPage("fake-game.md").matchAll(/^`([\w.]+)`:\n\n```\w+\n(.*?)```/gms);
  const files = Array.from(blocks, ([, name, text]) => [name, name.endsWith(".json") ? JSON.parse(text) : text]);
  const problems = [];
  const onProblem = (problem) => problems.push(problem);
  const { engine } = await launchEngine({ app: appFolder(Object.fromEntries(files)), clock: "manual", onProblem });
  const ask = (...requests) => answersIn(engine.send(batchText(...requests))).at(-1);
  expect(ask("input.mode MODE=virtual", "mouse.click X=40 Y=30", "ui.element NAME=Count").caption).toBe("Clicked 1");
  expect(ask("key.tap KEY=Up HOLD=500", "fuel.wait BELOW=95").fuel).toBe("70");
  expect(ask("key.tap KEY=Escape", "ui.hittest").modal).toBe("Confirm");
  expect(problems).toEqual([]);
});

function commandSection({ name, description, params, answer = "The [input state](#the-input-state)." }) {
  const rows = Object.entries(params).map(([param, meaning]) => [code(param), meaning]);
  const parameters = rows.length > 0 ? [table(["Parameter", "Meaning"], rows)] : [];
  return [`### ${code(name)}`, description, ...parameters, `Answer: ${answer}`].join("\n\n");
}

it("has a reference of the commands", () => {
  const page = `# Robot API commands

<!-- Generated from the engine's tables by \`npm run docs\`. -->

How requests are written and when they are answered is in [Running the engine](robot.md).

${BUILT_IN_COMMANDS.map(({ name }) => `[${code(name)}](#${name.replace(".", "")})`).join(", ")}

## Commands

${BUILT_IN_COMMANDS.map(commandSection).join("\n\n")}

## The input state

Every \`input.*\`, \`mouse.*\` and \`key.*\` command answers with these fields. \`mouse.*\` and \`key.*\` need the virtual mode.

${table(
  ["Field", "Meaning"],
  [
    ["`window`", "`main`, or the window's name"],
    ["`ticket`, `state`", "only if the command queued or waited for input: its last operation, and `done` or `queued`"],
    ["`mode`", "`virtual` or `physical`"],
    ["`position`", "`x,y` on the canvas, or `outside`"],
    ["`buttons`, `keys`", "what the robot holds, or `none`"],
    ["`under`, `underClass`", "the element under the pointer, or `(none)` and no class"],
    ["`focus`, `focusClass`", "the same for the keyboard focus"],
    ["`queued`", "operations not yet applied"],
    ["`frame`", "the window's frame"],
  ],
)}

## Extensions

The protocol names these as future commands and says no more, so their parameters and answers are Understudy's own. They
exist only with \`--extensions\`.

${EXTENSION_COMMANDS.map(commandSection).join("\n\n")}

## Keys

\`KEY\` takes these names in any case. \`NumEnter\` is reached only with \`SCAN: 88\`.

${NAMED_KEYS.map(({ spellings }) => spellings.map(code).join(" or ")).join(", ")}

## What \`cmd\` accepts

Statements are separated by \`;\` outside double quotes, and one that fails does not stop the next. Text that starts with
\`#\`, \`;\` or \`//\` does nothing. Keywords ignore case. The first row that matches decides.

${table(
  ["Statement", "Effect"],
  STATEMENTS.map(({ example, description }) => [code(example), description]),
)}

A number is an expression with \`+ - * /\`, comparisons, \`$hex\`, variables, fields, and \`min\`, \`max\`, \`round\`, \`trunc\`,
\`frac\`, \`abs\`, \`sqr\`, \`sqrt\`, \`sin\` and \`cos\`. A flag is \`true\`, \`on\`, \`yes\` or \`1\`, or their opposites. A text is
taken as written, or without its quotes if one follows the \`=\` directly. A field can be reached through \`parent.\` and
\`children[0].\`, and writing one sends no signal.

${table(
  ["Of", "Fields"],
  FIELD_NAMES.map(([owner, names]) => [owner, names.map(code).join(", ")]),
)}

## Signals that the engine obeys

Paths ignore case. A queued signal takes effect in the next frame, so the other requests of its batch do not see it.

${table(
  ["Signal", "When", "Effect"],
  ENGINE_SIGNALS.map(({ path, argument, queued, description }) => [
    code(argument ? `${path}\\${argument}` : path),
    queued ? "queued" : "at once",
    description,
  ]),
)}
`;
  return expect(page).toMatchFileSnapshot(packagePath("docs/robot-commands.md"));
});
