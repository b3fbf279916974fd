import { Engine, engineRules, Refusal, readManifest } from "../../engine/index.ts";
import { CompileCache } from "../../layout/index.ts";
import { loadLinePlacer } from "../../layout/node/load-yoga.ts";
import { bundledFont } from "../../render/node/bundled-font.ts";
import { createCanvasRaster } from "../../render/node/canvas-raster.ts";
import { PictureFiles } from "../../render/node/picture-files.ts";

const lines = await loadLinePlacer();
const compiled = new CompileCache();

/** `mouse.click X=1 Y=2` as a request's lines. A value runs up to the next ` NAME=`. */
export function requestText(notation, id = 1) {
  const [command, ...params] = notation.split(/ (?=[A-Z_]+=)/);
  return [`ID: ${id}`, `CMD: ${command}`, ...params.map((param) => param.replace("=", ": "))].join("\n");
}

/** The requests are numbered from 1. */
export function batchText(...notations) {
  return `${notations.map((notation, index) => requestText(notation, index + 1)).join("\n---\n")}\n===\n`;
}

/** Each block's fields by name (the first, where one repeats), and its `body` as text. */
export function answersIn(text) {
  return text
    .replace(/^\uFEFF/, "")
    .split(/^===\r?\n/m)
    .slice(0, -1)
    .map((block) => {
      const lines = block.split(/\r?\n/).slice(0, -1);
      const fields = lines.map((line) => /^\s*([^:]+): (.*)$/.exec(line)?.slice(1) ?? []);
      return { ...Object.fromEntries(fields.reverse()), body: lines.slice(2).join("\n") };
    });
}

/** The two files in memory. `put` and `take` are the client's side. */
function memoryMailbox() {
  const [requests, answers] = [[], []];
  return {
    put: (request) => void requests.splice(0, 1, Buffer.from(request)),
    take: () => answers.pop(),
    hasUnreadAnswer: () => answers.length > 0,
    read: () => requests[0],
    remove: () => void requests.pop(),
    write: (text) => void answers.splice(0, 1, text),
  };
}

/** The attributes of an absolute element. */
export const at = (left, top, width, height) =>
  `position="absolute" left="${left}" top="${top}" width="${width}" height="${height}"`;

/**
 * An engine on an app held in memory. By default it has one 640x480 window in virtual mode, whose one scene, Menu,
 * holds `ui`. `files` adds to the app folder, and `window` to the window's entry in app.json.
 */
export function fakeGame(ui = "", { model = {}, scenes = [], window = {}, windows = [], files = {}, ...options } = {}) {
  const app = new Map(Object.entries({ "Menu.xml": `<div>${ui}</div>`, ...files }));
  const main = { width: 640, height: 480, scenes: [{ name: "Menu", model }, ...scenes], ...window };
  const disk = new Map();
  const events = [];
  const mailbox = memoryMailbox();
  const read = (folder) => (path) => {
    if (!folder.has(path)) throw new Refusal(`cannot read ${path}`);
    return folder.get(path);
  };
  const engine = new Engine({
    manifest: readManifest(JSON.stringify({ windows: [main, ...windows] })),
    rules: engineRules(options),
    virtual: true,
    mailbox,
    observer: (event) => events.push(event),
    ...options,
    adapters: {
      app: {
        list: () => [...app.keys()].sort(),
        has: (path) => app.has(path),
        forget() {},
        readText: read(app),
        pictureSize: () => undefined,
      },
      files: { readText: read(disk), write: (path, bytes) => disk.set(path, bytes) },
      font: bundledFont(),
      lines,
      compiled,
      ...options.adapters,
      raster: createCanvasRaster({ pictures: new PictureFiles({ folders: [] }) }),
    },
  });
  const batch = (...notations) => answersIn(engine.send(batchText(...notations)));
  const ask = (...notations) => batch(...notations).at(-1);
  /** The events of a type since it was last asked for. */
  const heard = (type) => {
    const [wanted, others] = [events.filter((each) => each.type === type), events.filter((each) => each.type !== type)];
    events.splice(0, events.length, ...others.slice(-10_000));
    return wanted;
  };
  return {
    engine,
    script: engine.script,
    mailbox,
    app,
    disk,
    batch,
    ask,
    heard,
    element: (name) => ask(`ui.element NAME=${name}`),
    click: (x, y) => ask(`mouse.click X=${x} Y=${y}`),
    tap: (...keys) =>
      ask(
        ...keys.map((keys) => `key.tap KEY=${keys.split("+").at(-1)} MODS=${keys.split("+").slice(0, -1).join("+")}`),
      ),
    field: (name, field) => engine.script.element(name).get(field),
    value: (name) => engine.script.scene("Menu").get(name),
    /** The UI's signals since they were last asked for, without those of hovering. A small tag follows the path. */
    signals: () =>
      heard("signal")
        .filter(({ path }) => /^UI\\(?!onMouse)/.test(path) && !/\\(Over|Out)\\|MouseMove$/.test(path))
        .map(({ path, tag }) => (tag === 0 || tag >= 0x1000000 ? path : `${path} ${tag}`).replaceAll("\\", "/")),
  };
}
