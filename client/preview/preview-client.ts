import pLimit from "p-limit";
import type { CommandLine } from "../../platform/process-tree.ts";
import { isDrawKind, type ProtocolOp, readDrawLines } from "../../protocol/preview/read-draw.ts";
import { isEventKind, type PreviewEvent, readEvents } from "../../protocol/preview/read-events.ts";
import {
  type PreviewBox,
  type PreviewNode,
  type PreviewRule,
  readBox,
  readNodes,
  readRules,
} from "../../protocol/preview/read-inspection.ts";
import {
  type Greeting,
  isTerminalLine,
  readFailure,
  readFrameTime,
  readGreeting,
  readVersion,
} from "../../protocol/preview/read-reply.ts";
import { MalformedLine } from "../../protocol/preview/read-words.ts";
import type { HOLDABLE, KeyName, PadButton } from "../../protocol/preview/requests.ts";
import { splitWords } from "../../protocol/preview/words.ts";
import { within } from "../deadline.ts";
import { ClientError, DEFAULT_TIMEOUT_MS, excerpt, RefusedError } from "../errors.ts";
import { HostProcess, type HostProcessOptions } from "./host-process.ts";
import { type PreviewField, partsOf, readField, selectionPoint } from "./read-field.ts";
import { type Argument, portableSource, writeRequest } from "./write-request.ts";

/** Carries one request line to a host, and brings back its reply's lines, the terminal line last. */
export type PreviewTransport = (line: string) => readonly string[] | Promise<readonly string[]>;

export type PreviewClientOptions = (
  | ({ readonly command: CommandLine } & HostProcessOptions)
  | { readonly transport: PreviewTransport; readonly timeoutMs?: number | undefined }
) & {
  /** The versions of the protocol that the host may announce. Default: only 1. */
  readonly versions?: readonly number[] | "any" | undefined;
};

export interface PreviewFrame {
  /** The interface clock, in seconds. */
  readonly time: number;
  /** The draw operations, in painting order. */
  readonly ops: ProtocolOp[];
  readonly events: PreviewEvent[];
  /** The draw lines and events of kinds that version 1 does not have, as written. */
  readonly unknownLines: string[];
  /** The reply as written, which `understudy paint` reads. */
  readonly lines: readonly string[];
}

export interface ComponentSource {
  readonly xml: string;
  readonly lss?: string | undefined;
  /** The paths name the files in errors and rules, and an `@import` is resolved from them. */
  readonly xmlPath?: string | undefined;
  readonly lssPath?: string | undefined;
}

const PROTOCOL_VERSION = 1;
const BUTTON_MASKS = { left: 1, right: 2, middle: 4 };
const MENU_ITEMS = ["Cut", "Copy", "Paste", "Delete", "Select all"] as const;

/** Drives a ui-preview host, real or emulated. Calls need not wait for each other: they reach the host in order. */
export class PreviewClient {
  readonly #host: HostProcess | undefined;
  readonly #transport: (line: string) => Promise<readonly string[]>;
  readonly #versions: readonly number[] | "any";
  #handshake: Promise<void> | undefined;

  constructor(options: PreviewClientOptions) {
    if (!options || !("command" in options ? options.command?.length : options.transport)) {
      throw new ClientError('a PreviewClient needs a command, such as ["ludic", "ui-preview"], or a transport');
    }
    this.#versions = options.versions ?? [PROTOCOL_VERSION];
    if ("command" in options) {
      const host = new HostProcess(options.command, options);
      this.#host = host;
      this.#transport = (line) => host.send(line);
    } else {
      const { transport, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
      const inOrder = pLimit(1);
      this.#transport = (line) =>
        inOrder(() => within(timeoutMs, transport(line), `${excerpt(line)}: no reply within ${timeoutMs} ms`));
    }
  }

  /** Any request line. The reply comes back as written, also when it is a `fail`. */
  async send(line: string): Promise<readonly string[]> {
    if (line.includes("\n")) throw new ClientError(`a request is one line: ${excerpt(line)}`);
    this.#handshake ??= this.#checkVersion().catch((error) => {
      this.#handshake = undefined;
      throw error;
    });
    await this.#handshake;
    return this.#transport(line);
  }

  hello(): Promise<Greeting> {
    return this.#ask("hello", [], (lines) => readGreeting(lines.at(-1) ?? ""));
  }

  font(folder: string): Promise<void> {
    return this.#command("font", folder);
  }

  viewport(width: number, height: number, scale?: number): Promise<void> {
    return this.#command("viewport", width, height, scale);
  }

  locale(poPath: string): Promise<void> {
    return this.#command("locale", poPath);
  }

  /** A mistake in the template is no failure: it is among the events. */
  load(name: string, { xml, lss = "", xmlPath, lssPath }: ComponentSource): Promise<PreviewEvent[]> {
    const paths = lssPath === undefined ? [xmlPath] : [xmlPath ?? `${name}.xml`, lssPath];
    return this.#ask("load", [name, portableSource(xml), portableSource(lss), ...paths], readEvents);
  }

  model(name: string, model: object): Promise<void> {
    return this.#command("model", name, model);
  }

  calls(name: string, answers: object): Promise<void> {
    return this.#command("calls", name, answers);
  }

  show(name: string): Promise<void> {
    return this.#command("show", name);
  }

  native(tag: string, size?: { width: number; height: number }): Promise<void> {
    return this.#command("native", tag, size?.width, size?.height);
  }

  atlas(prefix: string, name: string, columns: number, rows: number, cellNames?: readonly string[]): Promise<void> {
    return this.#command("atlas", prefix, name, columns, rows, cellNames);
  }

  image(path: string, width: number, height: number): Promise<void> {
    return this.#command("image", path, width, height);
  }

  file(path: string, contents: string): Promise<void> {
    return this.#command("file", path, portableSource(contents));
  }

  /** `buttons` is a mask: 1 left, 2 right, 4 middle. */
  pointer(x: number, y: number, buttons = 0): Promise<void> {
    return this.#command("input pointer", x, y, buttons);
  }

  wheel(amount: number): Promise<void> {
    return this.#command("input wheel", amount);
  }

  /** A number is a key code, for a key-capture field. */
  key(key: KeyName | number): Promise<void> {
    return this.#command("input key", key);
  }

  text(text: string): Promise<void> {
    return this.#command("input text", text);
  }

  shift(held: boolean): Promise<void> {
    return this.#command("input shift", Number(held));
  }

  pad(button: PadButton, held: boolean): Promise<void> {
    return this.#command("input pad", button, Number(held));
  }

  /** Forces a pseudo-class on an element, or releases it if none is given. The first real hosts refuse this. */
  hold(idOrKey: string, pseudoClass?: (typeof HOLDABLE)[number]): Promise<void> {
    return this.#command("hold", idOrKey, pseudoClass ?? "");
  }

  frame(timeSeconds?: number): Promise<PreviewFrame> {
    return this.#ask("frame", [timeSeconds], (lines) => {
      const time = readFrameTime(lines);
      if (time === undefined) throw new MalformedLine('it should run from a "frame" line to an "end" line');
      const unknownLines = lines.slice(0, -1).filter(isUnknownInFrame);
      return { time, ops: readDrawLines(lines), events: readEvents(lines), unknownLines, lines };
    });
  }

  /** Presses and releases the middle of an element of the last frame, in two frames, and gives their events. */
  async click(idOrKey: string, button: keyof typeof BUTTON_MASKS = "left"): Promise<PreviewEvent[]> {
    if (!Object.hasOwn(BUTTON_MASKS, button))
      throw new ClientError(`click: the button is left, right or middle, not ${button}`);
    const { x, y, w, h } = await this.box(idOrKey);
    return this.#clickAt(x + w / 2, y + h / 2, BUTTON_MASKS[button]);
  }

  /** What an `<input>` showed in the last frame. The first hosts have no selection, and a caret only at the end. */
  async field(idOrKey: string): Promise<PreviewField> {
    return readField(partsOf(await this.tree(), idOrKey).parts);
  }

  /** Opens a text field's menu, without losing its selection, and presses an item. Only the newest hosts have the menu. */
  async chooseFromMenu(idOrKey: string, item: (typeof MENU_ITEMS)[number]): Promise<PreviewEvent[]> {
    const { x, y } = selectionPoint(partsOf(await this.tree(), idOrKey));
    const opening = await this.#clickAt(x, y, BUTTON_MASKS.right);
    const entry = [...partsOf(await this.tree(), idOrKey).parts.values()].find(
      ({ classes, text }) => classes.includes("ui-mi") && text === item,
    );
    if (!entry)
      throw new ClientError(
        `${idOrKey}: a right click opened no menu with "${item}"; only the newest host has one, with ${MENU_ITEMS.join(", ")}, on an enabled <input type="text">`,
      );
    if (entry.classes.includes("ui-mi-off"))
      throw new ClientError(`${idOrKey}: the menu's "${item}" is off, since there is nothing for it to act on`);
    return [...opening, ...(await this.click(entry.key))];
  }

  tree(): Promise<PreviewNode[]> {
    return this.#ask("tree", [], readNodes);
  }

  box(idOrKey: string): Promise<PreviewBox> {
    return this.#ask("box", [idOrKey], (lines) => {
      const box = readBox(lines);
      if (!box) throw new MalformedLine('it should have a "box" line');
      return box;
    });
  }

  rules(idOrKey: string): Promise<PreviewRule[]> {
    return this.#ask("rules", [idOrKey], readRules);
  }

  reset(): Promise<void> {
    return this.#command("reset");
  }

  /** Ends a host that this client started, and whatever that started. */
  async close(): Promise<void> {
    // Requests that are only waiting for the greeting go first.
    await this.#handshake?.catch(() => {});
    await this.#host?.close();
  }

  async #clickAt(x: number, y: number, mask: number): Promise<PreviewEvent[]> {
    const frames = [mask, 0].map((buttons) => Promise.all([this.pointer(x, y, buttons), this.frame()]));
    return (await Promise.all(frames)).flatMap(([, frame]) => frame.events);
  }

  async #checkVersion(): Promise<void> {
    const version = interpret("hello", await this.#transport("hello"), (lines) => readVersion(lines.at(-1) ?? ""));
    if (this.#versions === "any" || this.#versions.includes(version)) return;
    const spoken = `the host speaks version ${version} of ui-preview, and this client ${this.#versions.join(" or ")}`;
    throw new ClientError(`${spoken}; the option versions makes it accept others`);
  }

  #command(name: string, ...args: Argument[]): Promise<void> {
    return this.#ask(name, args, () => {});
  }

  async #ask<Result>(name: string, args: Argument[], read: (lines: readonly string[]) => Result): Promise<Result> {
    const request = writeRequest(name, args);
    return interpret(request, await this.send(request), read);
  }
}

function isUnknownInFrame(line: string): boolean {
  const [kind = ""] = splitWords(line.trimEnd(), 1);
  return !(isDrawKind(kind) || isEventKind(kind) || kind === "frame" || kind === "end");
}

function interpret<Result>(
  request: string,
  lines: readonly string[],
  read: (lines: readonly string[]) => Result,
): Result {
  try {
    const terminal = lines.at(-1) ?? "";
    if (!isTerminalLine(terminal)) throw new MalformedLine('it should end with "ok" or "fail"');
    const failure = readFailure(terminal);
    if (failure !== undefined) throw new RefusedError(excerpt(request), failure);
    return read(lines);
  } catch (cause) {
    if (!(cause instanceof MalformedLine)) throw cause;
    throw new ClientError(`${excerpt(request)}: the host's reply is malformed: ${cause.message}`, { cause });
  }
}
