/** The most frame times that `fps` reports. */
export const MAX_FRAME_HISTORY = 512;
export const DEFAULT_METRICS_FRAMES = 50;
export const DEFAULT_LOG_LINES = 50;
export const MAX_SCANCODE = 511;
export const MAX_HOLD_MS = 60_000;
/** The longest `TEXT` of one `key.type`, in UTF-16 units. */
export const MAX_TYPED_UNITS = 1000;

/** Whether a `WINDOW` parameter means the main window. */
export function isMainWindow(window: string | undefined): boolean {
  return /^(|0|main)$/i.test(window ?? "");
}

/** Whether the engine takes the `METRICS` of an `fps` request for yes. It reads only the first character. */
export function asksForMetrics(metrics = ""): boolean {
  return /^[ty1+]/i.test(metrics);
}

export interface CommandDescription {
  readonly name: string;
  readonly description: string;
  /** What each parameter means, by name. Undefined for a script's command that does not say. */
  readonly params: Readonly<Record<string, string>> | undefined;
}

export interface KnownCommand extends CommandDescription {
  readonly params: Readonly<Record<string, string>>;
  /** Whether it only reads the game, or can change it. Saving a screenshot leaves the game as it was. */
  readonly effect: "reads" | "changes";
  /** What an OK answer holds, to follow "It answers with" in the manual. The input commands all answer with the input state. */
  readonly answer?: string;
}

const WINDOW = { WINDOW: "a window's name; empty, `0` or `main` for the main one" };
const QUEUE = { ...WINDOW, WAIT: "`no` answers as soon as the input is queued, and the default is `yes`" };
const MAIN_WINDOW = { WINDOW: "only `0` or `main`" };
const SPACE = { SPACE: "`canvas` (default), the UI's coordinates; or `client`, the window's pixels" };
const MOVE_FIRST = { X: "with `Y`, where to move first", Y: "see `X`", ...SPACE };
const BUTTON = { BUTTON: "`left` (default), `right` or `middle`", ...MOVE_FIRST, ...QUEUE };
const KEY = { KEY: "a key's name, in any case", SCAN: `instead of \`KEY\`, a scancode 1..${MAX_SCANCODE}` };
const VARIABLE = {
  NAME: "a name in a scene's model; required",
  SCENE: "the scene; default the first whose model has the name",
};
const PLACEMENT = "`x`, `y`, the client's size and the canvas's size. The sizes' names depend on the dialect.";

/** The commands that every engine has, in the order of the manual. */
export const BUILT_IN_COMMANDS = [
  {
    name: "windows",
    effect: "reads",
    description: "Describes the main window. Other windows are not listed.",
    params: {},
    answer:
      "`WINDOW: 0`, then `name`, `clientWidth`, `clientHeight`, `canvasWidth`, `canvasHeight`, `screenDPI`, " +
      "`screenScale` and `displayRect`; in `latest`, also `state`.",
  },
  {
    name: "window.move",
    effect: "changes",
    description: "Moves the main window, and may resize it.",
    params: { X: "required", Y: "required", W: "with `H`, the new client size", H: "see `W`", ...MAIN_WINDOW },
    answer: PLACEMENT,
  },
  {
    name: "window.resize",
    effect: "changes",
    description: "Resizes the main window, and may move it. The UI follows at once.",
    params: { W: "required", H: "required", X: "with `Y`, the new position", Y: "see `X`", ...MAIN_WINDOW },
    answer: PLACEMENT,
  },
  {
    name: "window.state",
    effect: "changes",
    description: "Reports or changes the main window's state. While it is minimized, `frameNum` stands still.",
    params: { STATE: "`normal`, `maximized`, `minimized`, `fullscreen`, or `windowed` to leave that", ...MAIN_WINDOW },
    answer: "`state`, and then the fields of `window.move`.",
  },
  {
    name: "fps",
    effect: "reads",
    description: "Reports the frame rate and the latest frame times.",
    params: {
      N: `how many frame times to list, up to ${MAX_FRAME_HISTORY}`,
      METRICS: `\`yes\` waits for \`N\` more frames (default ${DEFAULT_METRICS_FRAMES}) and lists the phases of each`,
    },
    answer:
      "`fps`, `smoothFPS`, `frameNum`, `frameTimeMs`; with `METRICS`, `msgMs`, `onFrameMs`, `renderMs`, `presentMs` " +
      "and `sleepMs`; with `N`, `historyCount` and a `FRAME_MS` line or a `Frame` block for each frame.",
  },
  {
    name: "scenes",
    effect: "reads",
    description: "Lists the main window's scenes. Three or more are in descending `zOrder`.",
    params: { ACTIVE_ONLY: "with any value, lists only the active ones" },
    answer: "`SCENE: <name>` for each, then `status`, `zOrder`, `frequency`, `fullscreen` and `class`.",
  },
  {
    name: "resources",
    effect: "reads",
    description: "Lists the textures: the engine's default one, the frame buffer, and the pictures in the app folder.",
    params: {},
    answer: "`TEX: <name>` for each, then `glName`, `width`, `height`, `realWidth`, `realHeight`, `format`, `hasFBO`.",
  },
  {
    name: "cmd",
    effect: "changes",
    description: "Runs console statements. They can change things, but what they print goes only to `game.log`.",
    params: { TEXT: "statements separated by `;`; required" },
    answer: "no fields.",
  },
  {
    name: "signal",
    effect: "changes",
    description: "Sends a signal.",
    params: { EVENT: "its path; required", TAG: "an integer; default 0" },
    answer: "no fields, whether or not anything listens.",
  },
  {
    name: "ui.tree",
    effect: "reads",
    description: "Lists elements, each before its children, hidden ones included.",
    params: { SCENE: "a scene's name; default every scene of the main window", DEPTH: "the deepest level to list" },
    answer: '`UI: <name> [<class>] <x>,<y> <w>x<h> visible|hidden enabled|disabled caption="…"` for each.',
  },
  {
    name: "ui.element",
    effect: "reads",
    description: "Describes one element of any scene and window.",
    params: { NAME: "its name, in any case; required", HIERARCHY: "`yes` also describes its ancestors" },
    answer:
      "its geometry, flags, texts and relatives; a scroll bar's numbers; a `layout` block if it arranges children; " +
      "with `HIERARCHY`, `hierarchyCount` and a `HIERARCHY` block for each ancestor.",
  },
  {
    name: "ui.hittest",
    effect: "reads",
    description: "Finds the element at a canvas point of the main window. Unlike the pointer, it stops at images too.",
    params: { X: "default 0", Y: "default 0" },
    answer: "`hit`; if there is one, `hitClass`, `chain` and `enabled`; then `modal`.",
  },
  {
    name: "screenshot",
    effect: "reads",
    description: "Saves the presented frame, or a region of it, as a PNG. After a resize it waits for the next frame.",
    params: {
      FILE: "relative to the folder of the two files; default `screenshot.png`. An existing file that is no picture is refused",
      ...SPACE,
      X: "the region's left edge; default the picture's",
      Y: "its top edge",
      W: "its width; default up to the right edge",
      H: "its height",
    },
    answer: "`file`, `width`, `height`, `space` and `pixelRect`, in the window's pixels.",
  },
  {
    name: "pixel",
    effect: "reads",
    description: "Reads one colour from the presented frame. After a resize it waits for the next frame.",
    params: { X: "default 0", Y: "default 0", ...SPACE },
    answer: "`x`, `y`, `space`, `pixel` and `color` (AARRGGBB).",
  },
  {
    name: "input.mode",
    effect: "changes",
    description: "Gives a window's mouse and keyboard to the robot, or back. A change of mode resets the input.",
    params: { MODE: "`virtual` or `physical`; required", ...QUEUE },
  },
  {
    name: "input.reset",
    effect: "changes",
    description:
      "Ends the gesture without a click and releases every button and key. It does nothing in physical mode.",
    params: QUEUE,
  },
  { name: "input.state", effect: "reads", description: "Reports a window's input state at once.", params: WINDOW },
  {
    name: "input.wait",
    effect: "reads",
    description: "Answers once everything queued for the window has been applied.",
    params: WINDOW,
  },
  {
    name: "mouse.move",
    effect: "changes",
    description: "Moves the pointer. Off the canvas it is `outside`, or held at the edge while a button is down.",
    params: { X: "required", Y: "required", ...SPACE, ...QUEUE },
  },
  { name: "mouse.down", effect: "changes", description: "Presses a button that is not down.", params: BUTTON },
  { name: "mouse.up", effect: "changes", description: "Releases a button that is down.", params: BUTTON },
  {
    name: "mouse.click",
    effect: "changes",
    description: "Presses a button and releases it in the next frame.",
    params: BUTTON,
  },
  {
    name: "mouse.wheel",
    effect: "changes",
    description: "Turns the wheel, as one event.",
    params: { DELTA: "120 for each notch, positive to scroll up; required", ...MOVE_FIRST, ...QUEUE },
  },
  {
    name: "key.down",
    effect: "changes",
    description: "Presses a key that is not down. It does not repeat, and types nothing.",
    params: { ...KEY, ...QUEUE },
  },
  { name: "key.up", effect: "changes", description: "Releases a key that is down.", params: { ...KEY, ...QUEUE } },
  {
    name: "key.tap",
    effect: "changes",
    description: "Presses the modifiers and the key, then releases them in reverse.",
    params: {
      ...KEY,
      MODS: "`shift`, `ctrl`, `alt` or `win`, with `l` or `r` in front if it matters, joined by `+` or `,`",
      HOLD: `milliseconds to keep the key down, 0..${MAX_HOLD_MS}; default one frame`,
      ...QUEUE,
    },
  },
  {
    name: "key.type",
    effect: "changes",
    description: "Types text into the element that has the focus, one UTF-16 unit a frame, with no key events.",
    params: { TEXT: `up to ${MAX_TYPED_UNITS} UTF-16 units; required`, ...QUEUE },
  },
] as const satisfies readonly KnownCommand[];

/** The protocol names these as future commands and says no more, so their parameters and answers are Understudy's. */
export const EXTENSION_COMMANDS = [
  {
    name: "ui.focus",
    effect: "changes",
    description: "Gives an element the keyboard focus at once, in either mode.",
    params: { NAME: "the element; required" },
    answer: "`focus` and `focusClass`.",
  },
  {
    name: "ui.scroll",
    effect: "changes",
    description: "Moves a scroll bar, or the bar of a list or a scroll box, at once.",
    params: { NAME: "the element; required", VALUE: "the new value", DELTA: "instead of `VALUE`, how much to add" },
    answer: "`name` and `scrollValue` of the bar.",
  },
  {
    name: "var.get",
    effect: "reads",
    description: "Reads a value of a scene's model.",
    params: VARIABLE,
    answer: "`scene`, `name` and `value`: a text as it is, anything else as JSON.",
  },
  {
    name: "var.set",
    effect: "changes",
    description: "Changes a value of a scene's model.",
    params: { ...VARIABLE, VALUE: "taken as it is if the value was a text, and otherwise read as JSON" },
    answer: "the fields of `var.get`.",
  },
  {
    name: "log",
    effect: "reads",
    description: "Lists the latest log messages, oldest first. What `cmd` prints is among them.",
    params: { N: `how many; default ${DEFAULT_LOG_LINES}` },
    answer: "`count`, then a `LOG` line for each.",
  },
] as const satisfies readonly KnownCommand[];

export type CommandName = (typeof BUILT_IN_COMMANDS | typeof EXTENSION_COMMANDS)[number]["name"];

const BY_NAME = new Map<string, KnownCommand>(
  [...BUILT_IN_COMMANDS, ...EXTENSION_COMMANDS].map((command) => [command.name, command]),
);

/** A built-in command or an extension, by its name in any case. Undefined for any other, such as a game's own. */
export function commandNamed(name: string): KnownCommand | undefined {
  return BY_NAME.get(name.toLowerCase());
}
