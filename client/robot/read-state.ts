import type { Edges, Point, Size } from "../../layout/shapes.ts";
import type { AnswerFields } from "./answer-fields.ts";

export interface WindowSizes {
  readonly client: Size;
  readonly canvas: Size;
}

export interface WindowInfo extends WindowSizes {
  readonly name: string;
  readonly dpi: number;
  readonly screenScale: number;
  readonly displayRect: Edges;
  /** `normal`, `maximized`, `minimized` or `fullscreen`. Only the latest engine reports it. */
  readonly state: string | undefined;
}

function readSizes(body: AnswerFields): WindowSizes {
  const size = (...prefixes: string[]): Size => ({
    width: body.number(...prefixes.map((prefix) => `${prefix}Width`)),
    height: body.number(...prefixes.map((prefix) => `${prefix}Height`)),
  });
  return { client: size("client", "window"), canvas: size("canvas", "render") };
}

export function readWindows(body: AnswerFields): WindowInfo[] {
  return body.each("WINDOW").map(({ body: window }) => ({
    name: window.optional("name", window.text) ?? "Main",
    ...readSizes(window),
    dpi: window.number("screenDPI"),
    screenScale: window.number("screenScale"),
    displayRect: window.edges("displayRect"),
    state: window.optional("state", window.text),
  }));
}

export function readPlacement(body: AnswerFields): Point & WindowSizes {
  return { x: body.number("x"), y: body.number("y"), ...readSizes(body) };
}

export interface SceneInfo {
  readonly name: string;
  /** `active`, `background` or `frozen`. */
  readonly status: string;
  readonly zOrder: number;
  readonly frequency: number;
  readonly fullscreen: boolean;
  readonly class: string;
}

export function readScenes(body: AnswerFields): SceneInfo[] {
  return body.each("SCENE").map(({ value, body: scene }) => ({
    name: value,
    status: scene.text("status"),
    zOrder: scene.number("zOrder"),
    frequency: scene.number("frequency"),
    fullscreen: scene.flag("fullscreen"),
    class: scene.text("class"),
  }));
}

export function readTextures(body: AnswerFields) {
  return body.each("TEX").map(({ value, body: texture }) => ({
    name: value,
    glName: texture.number("glName"),
    width: texture.number("width"),
    height: texture.number("height"),
    realWidth: texture.number("realWidth"),
    realHeight: texture.number("realHeight"),
    format: texture.text("format"),
    hasFBO: texture.flag("hasFBO"),
  }));
}

export function readFps(body: AnswerFields) {
  const metrics = body.each("Frame").map(({ value, body: frame }) => ({
    frame: Number(value),
    msgMs: frame.number("MSG"),
    onFrameMs: frame.number("ONFRAME"),
    renderMs: frame.number("RENDER"),
    presentMs: frame.number("PRESENT"),
    sleepMs: frame.number("SLEEP"),
    totalMs: frame.number("Total"),
  }));
  return {
    fps: body.number("fps"),
    smoothFPS: body.number("smoothFPS"),
    frameNum: body.number("frameNum"),
    frameTimeMs: body.number("frameTimeMs"),
    historyMs: [...body.each("FRAME_MS").map(({ value }) => Number(value)), ...metrics.map(({ totalMs }) => totalMs)],
    metrics,
  };
}

export function readScreenshot(body: AnswerFields) {
  return {
    file: body.text("file"),
    width: body.number("width"),
    height: body.number("height"),
    pixelRect: body.numbers(["pixelRect"], ["x", "y", "width", "height"]),
  };
}

export function readPixel(body: AnswerFields) {
  // The real engine drops leading zeros.
  return { pixel: body.point("pixel"), color: body.text("color").padStart(8, "0") };
}

/** The answer to every `input.*`, `mouse.*` and `key.*` command. */
export interface InputState {
  readonly window: string;
  readonly ticket: number | undefined;
  /** `done` or `queued`, for a command that queued input. */
  readonly state: string | undefined;
  /** `virtual` or `physical`. */
  readonly mode: string;
  /** Undefined when the pointer is outside the canvas. */
  readonly position: Point | undefined;
  readonly buttons: readonly string[];
  readonly under: string | undefined;
  readonly underClass: string | undefined;
  /** The held keys are sorted by name, as the dialects list them in different orders. */
  readonly keys: readonly string[];
  readonly focus: string | undefined;
  readonly focusClass: string | undefined;
  readonly queued: number;
  readonly frame: number;
}

/** One of the keys is named `,`. */
const HELD_NAME = /([^,]+|,)(?:,|$)/g;
const namesIn = (list: string): string[] =>
  list === "none" ? [] : Array.from(list.matchAll(HELD_NAME), ([, name = ""]) => name);

export function readInputState(body: AnswerFields): InputState {
  return {
    window: body.text("window"),
    ticket: body.optional("ticket", body.number),
    state: body.optional("state", body.text),
    mode: body.text("mode"),
    position: body.text("position") === "outside" ? undefined : body.point("position"),
    buttons: namesIn(body.text("buttons")),
    under: body.name("under"),
    underClass: body.optional("underClass", body.text),
    keys: namesIn(body.text("keys")).sort(),
    focus: body.name("focus"),
    focusClass: body.optional("focusClass", body.text),
    queued: body.number("queued"),
    frame: body.number("frame"),
  };
}
