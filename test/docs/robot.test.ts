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
import { BUILT_IN_COMMANDS, commandNamed, EXTENSION_COMMANDS } from "../../protocol/robot/commands.ts";
import { DIFFERENCES } from "../../protocol/robot/dialect.ts";
import { bullets, code, dialectTables, expectSections, listed, lowerFirst, readPage } from "../support/docs.ts";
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
  expectSections("robot.md", { dialects: dialectTables(DIFFERENCES) }));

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

const isSame = (one, other) => one.join() === other.join();

/** The parameters that the page explains once: each is a name with the meaning that it has in that command. */
const SHARED = Object.entries({
  "mouse.click": ["WINDOW", "WAIT", "SPACE", "BUTTON"],
  "key.tap": ["KEY", "SCAN"],
}).flatMap(([command, names]) => names.map((name) => [name, commandNamed(command).params[name]]));

function commandSection({ name, description, params, answer }) {
  const own = Object.entries(params).filter((param) => !SHARED.some((shared) => isSame(shared, param)));
  const shared = Object.keys(params).filter((param) => !own.some(([ownName]) => ownName === param));
  const sentences = [
    `This ${lowerFirst(description)}`,
    answer && `It answers with ${answer}`,
    shared.length > 0 && `It takes ${listed(shared.map(code))}${own.length > 0 ? ", besides these:" : "."}`,
  ];
  // A parameter that only says "see `X`" is explained in the line of `X`.
  const lines = own.flatMap(([param, meaning]) => (meaning.startsWith("see ") ? [] : `${code(param)}: ${meaning}`));
  return [`### ${code(name)}`, sentences.filter(Boolean).join(" "), bullets(lines)].filter(Boolean).join("\n\n");
}

it("has a reference of the commands", () => {
  const sections = (commands) => commands.map(commandSection).join("\n\n");
  const isInput = ({ name }) => /^(input|mouse|key)\./.test(name);
  const isRegular = ({ spellings: [name] }) => /^([A-Z]|(F|Num)?\d+)$/.test(name);
  const key = ({ spellings: [name, ...others] }) => code(name) + others.map((other) => ` (${code(other)})`).join("");
  const signals = (isQueued) =>
    bullets(
      ENGINE_SIGNALS.filter(({ queued = false }) => queued === isQueued).map(
        ({ path, argument, description }) =>
          `${code(argument ? `${path}\\${argument}` : path)} ${lowerFirst(description)}`,
      ),
    );
  return expectSections("robot-commands.md", {
    shared: bullets(SHARED.map(([name, meaning]) => `${code(name)}: ${meaning}`)),
    commands: sections(BUILT_IN_COMMANDS.filter((command) => !isInput(command))),
    input: sections(BUILT_IN_COMMANDS.filter(isInput)),
    extensions: sections(EXTENSION_COMMANDS),
    keys: NAMED_KEYS.filter((each) => !isRegular(each))
      .map(key)
      .join(", "),
    statements: bullets(STATEMENTS.map(({ example, description }) => `${code(example)} ${lowerFirst(description)}`)),
    fields: bullets(
      FIELD_NAMES.map(([owner, names]) => `Every ${owner.replace("any ", "")} has ${listed(names.map(code))}`),
    ),
    queued: signals(true),
    immediate: signals(false),
  });
});
