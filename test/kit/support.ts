import { readFileSync } from "node:fs";
import { onTestFinished } from "vitest";
import { createEngine, createHost, RobotClient } from "../../index.ts";

const untilTestEnds = (create) => async (options) => {
  const made = await create(options);
  onTestFinished(() => made.dispose());
  return made;
};

export const engineFor = untilTestEnds(createEngine);
export const hostFor = untilTestEnds(createHost);

/** `batch("ui.element NAME=Ok", "fps")`, with the IDs 1, 2… */
export function batch(...requests) {
  const blocks = requests.map((request, index) => {
    const [command, ...params] = request.split(" ");
    return [`ID: ${index + 1}`, `CMD: ${command}`, ...params.map((param) => param.replace("=", ": "))].join("\n");
  });
  return `${blocks.join("\n---\n")}\n===\n`;
}

export const VIRTUAL = "input.mode MODE=virtual";
export const PHYSICAL = "input.mode MODE=physical";

const COUNTER = {
  xml: '<div><button id="Add" on-click="set count = count + 1">Añadir</button><p id="Count">{count}</p></div>',
};

/** Loads and shows the counter. */
export async function showCounter(client) {
  await client.load("Counter", COUNTER);
  await client.model("Counter", { count: 0 });
  await client.show("Counter");
}

export const readJournal = (path) =>
  readFileSync(path, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

/** A client of the two files. */
export function fileClient(dir, options = {}) {
  const client = new RobotClient({ dir, ...options });
  onTestFinished(() => client.close());
  return client;
}
