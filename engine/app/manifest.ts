import * as v from "valibot";
import { Refusal } from "../../protocol/refusal.ts";
import { declarationMistake, FITS, MAX_SIDE, Surface } from "../surface/surface.ts";
import { about, readJson } from "./read-json.ts";
import { STOCK_NAMES, type StockTraits, stockScene } from "./stock.ts";

const INT32_MAX = 2 ** 31 - 1;

const MAX_SCENES_AND_WINDOWS = 5000;

function whole(least: number, most: number) {
  const wanted = `a whole number from ${least} to ${most}`;
  return v.pipe(v.number(wanted), v.integer(wanted), v.minValue(least, wanted), v.maxValue(most, wanted));
}

function oneOf<const Options extends readonly string[]>(options: Options) {
  return v.picklist(options, `one of ${options.map((option) => `"${option}"`).join(", ")}`);
}

function record<const Entries extends v.ObjectEntries>(entries: Entries) {
  return v.strictObject(entries, `an object with the fields ${Object.keys(entries).join(", ")}`);
}

const flag = v.boolean("true or false");
const name = v.pipe(
  v.string("a name in quotes"),
  v.regex(/^\S(.*\S)?$/, "a name on one line, with no space around it"),
);
const size = record({ width: v.optional(whole(0, MAX_SIDE), 0), height: v.optional(whole(0, MAX_SIDE), 0) });

/** A model is not read with `v.record`, which drops keys such as `constructor`. */
const model = v.custom<Record<string, unknown>>(
  (value) => typeof value === "object" && value !== null && !Array.isArray(value),
  "an object",
);

const scene = record({
  name: v.optional(about("Unique in the app, in any case. Default: the class.", name)),
  class: v.optional(about("The class that `scenes` reports.", name), "TUIScene"),
  ui: v.optional(
    about(
      "The template's path from the app folder, without `.xml`; `false` for a scene with no UI. Default: the scene's name.",
      v.union([name, v.literal(false)], "a template's name, or false"),
    ),
  ),
  status: v.optional(
    about("Default: `active` for a window's first scene, else `frozen`.", oneOf(["frozen", "background", "active"])),
  ),
  zOrder: v.optional(about("Higher is on top.", whole(-INT32_MAX - 1, INT32_MAX)), 0),
  frequency: v.optional(about("Logic steps a second; 0 is one a frame.", whole(0, INT32_MAX)), 0),
  fullscreen: v.optional(about("Opaque and covering the canvas; otherwise a layer such as a dialog.", flag), true),
  modal: v.optional(about("Whether it shuts out other scenes while shown. Default: unless it is full screen.", flag)),
  keyboard: v.optional(about("`false` leaves the keys to the scene below.", flag), true),
  model: v.optional(about("The names its template reads.", model), {}),
});

const window = record({
  name: v.optional(about("What `WINDOW` calls it. Default: `Main`, `Window1`, `Window2`…", name)),
  width: v.optional(about("Of the client area, in pixels.", whole(1, MAX_SIDE)), 1024),
  height: v.optional(about("Of the client area, in pixels.", whole(1, MAX_SIDE)), 768),
  x: v.optional(about("Its position on the screen.", whole(-INT32_MAX - 1, INT32_MAX)), 0),
  y: v.optional(about("Its position on the screen.", whole(-INT32_MAX - 1, INT32_MAX)), 0),
  dpi: v.optional(about("The display's DPI.", whole(1, 10_000)), 96),
  canvas: v.optional(about("The UI's coordinate space. An axis that is 0 or left out follows the window.", size), {}),
  canvasDpi: v.optional(about("Sizes a flexible canvas as if the display had this DPI.", whole(1, 10_000))),
  render: v.optional(about("How many pixels are drawn before scaling. Default: those of the picture.", size), {}),
  fit: v.optional(
    about("How the picture sits in the window. Default: `keepAspect` for a fixed canvas, else `fill`.", oneOf(FITS)),
  ),
  allowDistortion: v.optional(about("Lets a fixed canvas be stretched to another aspect.", flag), false),
  resizable: v.optional(about("Whether it can be maximized. `window.resize` works either way.", flag), false),
  canFullscreen: v.optional(about("Whether it has a full-screen mode.", flag), true),
  altEnter: v.optional(about("Whether Alt+Enter switches that mode.", flag), true),
  screen: v.optional(
    about(
      "The display, which it fills when maximized or in full screen.",
      record({ width: whole(1, MAX_SIDE), height: whole(1, MAX_SIDE) }),
    ),
    { width: 1920, height: 1080 },
  ),
  open: v.optional(about("Whether it is open from the start.", flag), true),
  stock: v.optional(
    about(
      "The main window's stock scenes: any of `loading`, `message` and `console`.",
      v.array(oneOf(STOCK_NAMES), 'a list such as ["loading", "message", "console"]'),
    ),
    [],
  ),
  scenes: v.optional(about("In the order they are created.", v.array(scene, "a list of scenes")), []),
});

export const MANIFEST_SCHEMA = record({
  $schema: v.optional(v.string("a path in quotes")),
  windows: about(
    "The first is the main one.",
    v.pipe(v.array(window, "a list of windows"), v.minLength(1, "at least one window")),
  ),
  script: v.optional(about("A module whose default export is given the game.", v.string("a file name in quotes"))),
  reactions: v.optional(
    about("A file of reactions, as `understudy capture` writes.", v.string("a file name in quotes")),
  ),
});

export type SceneManifest = ReturnType<typeof completeScene> & { readonly stock?: StockTraits };
export type WindowManifest = ReturnType<typeof completeWindow>;

/** `app.json` with every default filled in. */
export interface Manifest {
  readonly windows: readonly WindowManifest[];
  readonly script: string | undefined;
  readonly reactions: string | undefined;
}

/** Reads the text of an `app.json`. A mistake is a `Refusal` that names the field and what would do. */
export function readManifest(text: string): Manifest {
  const given = readJson(MANIFEST_SCHEMA, text);
  const windows = given.windows.map(completeWindow);
  checkWindows(windows);
  return { windows, script: given.script, reactions: given.reactions };
}

function completeScene(given: v.InferOutput<typeof scene>, index: number) {
  const name = given.name ?? given.class;
  const status = given.status ?? (index === 0 ? "active" : "frozen");
  const ui = typeof given.ui === "string" ? given.ui.replaceAll("\\", "/").replace(/^(\.\/)+/, "") : (given.ui ?? name);
  return { ...given, name, status, ui, modal: given.modal ?? !given.fullscreen };
}

function completeWindow(given: v.InferOutput<typeof window>, index: number) {
  const declared = {
    ...given,
    name: given.name ?? (index === 0 ? "Main" : `Window${index}`),
    fit: given.fit ?? (given.canvas.width && given.canvas.height ? "keepAspect" : "fill"),
  };
  const stock = STOCK_NAMES.filter((name) => given.stock.includes(name));
  const scenes: SceneManifest[] = [
    ...stock.map((name) => stockScene(name, new Surface(declared, given).canvas)),
    ...given.scenes.map(completeScene),
  ];
  return { ...declared, stock, scenes };
}

function checkWindows(windows: readonly WindowManifest[]): void {
  const [windowNames, sceneNames] = [new Set<string>(), new Set<string>()];
  const claim = (taken: Set<string>, name: string, field: string) => {
    if (windowNames.size + sceneNames.size > MAX_SCENES_AND_WINDOWS) {
      throw new Refusal(`${field}: an app is limited to ${MAX_SCENES_AND_WINDOWS} scenes and windows`);
    }
    if (taken.has(name.toLowerCase())) throw new Refusal(`${field}.name: "${name}" is taken; expected another name`);
    taken.add(name.toLowerCase());
  };
  windows.forEach((each, index) => {
    const field = `windows[${index}]`;
    const mistake = index === 0 && !each.open ? 'the main window cannot have "open": false' : declarationMistake(each);
    if (mistake) throw new Refusal(`${field}: ${mistake}`);
    if (index > 0 && each.stock.length > 0) throw new Refusal(`${field}.stock: only the main window has stock scenes`);
    claim(windowNames, each.name, field);
    // In a request, these always mean the first window.
    windowNames.add("main").add("0");
    for (const [position, { name, stock }] of each.scenes.entries()) {
      claim(sceneNames, name, stock ? `${field}.stock` : `${field}.scenes[${position - each.stock.length}]`);
    }
  });
}
