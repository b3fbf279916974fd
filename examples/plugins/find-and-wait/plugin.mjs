// A proposal for the Robot API: ui.find and ui.wait. They use only ui.tree, so they also work in front of a real game.

const TREE_LINE = /^( *)UI: (.*?) \[(\w+)\] \S+ \S+ (visible|hidden) (enabled|disabled)(?: caption="(.*?)"?)?$/;

/** Each call of `next` after the first waits for the game's next poll. */
const POLL_MS = 100;

const FILTERS = {
  NAME: "an element's name, in any case",
  CAPTION: "a text that its caption contains",
  CLASS: "its class, such as TUIButton",
  SCENE: "the scene to look in",
};

const STATES = {
  visible: (found) => found.some(({ visible }) => visible),
  hidden: (found) => !found.some(({ visible }) => visible),
  enabled: (found) => found.some(({ visible, enabled }) => visible && enabled),
};

const refuse = (message) => ({ ok: false, message });

/** @type {import("understudy").Plugin} */
export default function findAndWait(use) {
  use.command("ui.find", async ({ params }, next) => (await find(params, next)).answer, {
    description: "Lists the elements that pass every filter.",
    params: FILTERS,
  });

  use.command("ui.wait", wait, {
    description: "Waits for an element that passes every filter. The requests after it wait too.",
    params: { ...FILTERS, STATE: "visible (default), hidden or enabled", TIMEOUT: "milliseconds; default 5000" },
  });
}

async function wait({ params }, next) {
  const { STATE = "visible", TIMEOUT = "5000" } = params;
  if (!Object.hasOwn(STATES, STATE)) return refuse(`invalid STATE: ${STATE}`);
  if (!/^\d{1,6}$/.test(TIMEOUT)) return refuse(`invalid TIMEOUT: ${TIMEOUT}`);
  for (let waitedMs = 0; waitedMs <= Number(TIMEOUT); waitedMs += POLL_MS) {
    const { found, answer } = await find(params, next);
    if (!answer.ok || STATES[STATE](found)) return answer;
  }
  return refuse(`still not ${STATE} after ${TIMEOUT} ms`);
}

async function find({ NAME, CAPTION, CLASS, SCENE }, next) {
  if (!(NAME || CAPTION || CLASS)) return { answer: refuse("NAME, CAPTION or CLASS parameter required") };
  const tree = await next({ command: "ui.tree", params: { SCENE } });
  if (!tree.ok) return { answer: tree };
  const found = elementsIn(tree.lines)
    .filter(({ name }) => !NAME || name.toLowerCase() === NAME.toLowerCase())
    .filter(({ caption, type }) => caption.includes(CAPTION ?? "") && (!CLASS || type === CLASS));
  const blocks = found.flatMap(({ name, type, caption, visible, enabled }) => [
    `ELEMENT: ${name}`,
    `  class: ${type}`,
    `  caption: ${caption}`,
    `  visible: ${visible}`,
    `  enabled: ${enabled}`,
  ]);
  return { found, answer: { ok: true, lines: [`count: ${found.length}`, ...blocks] } };
}

/** The tree gives each element's own flags, but an element is visible or enabled only if all around it are too. */
function elementsIn(lines) {
  const around = [];
  return lines.flatMap((line) => {
    const [, indent, name, type, visibility, ability, caption = ""] = TREE_LINE.exec(line) ?? [];
    if (indent === undefined) return [];
    while (around.at(-1)?.depth >= indent.length) around.pop();
    const visible = visibility === "visible" && around.at(-1)?.visible !== false;
    const enabled = ability === "enabled" && around.at(-1)?.enabled !== false;
    around.push({ depth: indent.length, visible, enabled });
    return { name, type, caption, visible, enabled };
  });
}
