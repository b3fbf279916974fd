import { setMaxListeners } from "node:events";
import { MAX_TIMER_MS } from "../../client/errors.ts";
import { DrawFailure, type HostTag } from "../../host/controls/control.ts";
import type { Additions } from "../../host/vocabulary.ts";
import type { Property } from "../../layout/index.ts";
import { propertyTable } from "../../layout/style/properties/table.ts";
import { textProperty, textPropertyOf } from "../../layout/style/properties/text-property.ts";
import { didYouMean } from "../../protocol/nearest.ts";
import { isDrawKind } from "../../protocol/preview/read-draw.ts";
import type { CommandDescription } from "../../protocol/robot/commands.ts";
import type { WireRequest } from "../../protocol/robot/read-requests.ts";
import type { WireAnswer } from "../../protocol/robot/write-answers.ts";
import type { ForeignPainter } from "../../render/paint/easel.ts";
import type { Interceptor } from "../chain/chain.ts";
import { type RequestWrapper, wrapRequests } from "../chain/wrap-requests.ts";
import type { Wrapper } from "../chain/wrappers.ts";
import { refuseUnknownOptions } from "../session/options.ts";
import type { CommandOptions, HandlerOptions, LinePainter, PluginHooks, TagOptions } from "./api.ts";
import { blame, callerOf, type PluginPlace } from "./blame.ts";
import { expected, fieldsOf } from "./checks.ts";
import { ROBOT_TRANSLATION } from "./commands.ts";
import { type AddedHandler, DEFAULT_HANDLER_TIMEOUT_MS, type HandlerContext, wrapperOf } from "./handler.ts";
import { PREVIEW_TRANSLATION, wordsAfterName } from "./requests.ts";
import { hostTagOf, type ReadProperty } from "./tags.ts";

export interface PluginListener {
  /** A plug-in has thrown or has not answered, so the run cannot count as a pass. */
  onFailure(message: string): void;
  onReport?(rule: string, message: string): void;
}

const WORD = { form: /^[^\s"[{]\S*$/, what: "one word" };
/** In a template, a capital letter starts the name of a class. */
const LOWER_CASE_NAME = { form: /^[a-z][\w-]*$/, what: "a name that starts with a lower-case letter" };
const HANDLER_OPTIONS = { description: true, timeoutMs: true } as const;

/** All that the plug-ins of one run have added, in the forms that the chain, our host and our pictures take. */
export class PluginSet implements Additions {
  readonly commands: (Wrapper<WireRequest, WireAnswer> & CommandOptions)[] = [];
  readonly requests: (RequestWrapper & HandlerOptions)[] = [];
  readonly tags = new Map<string, HostTag>();
  readonly properties: Property[] = [];
  readonly painters = new Map<string, ForeignPainter>();
  readonly #isInherited = new Map<string, boolean>();
  readonly #listener: PluginListener;
  readonly #ending = new AbortController();
  readonly #context: HandlerContext;
  #isSealed = false;

  constructor(listener: PluginListener) {
    this.#listener = listener;
    this.#context = { onFailure: listener.onFailure, runEnded: this.#ending.signal };
    setMaxListeners(0, this.#ending.signal);
  }

  /** What a plug-in is handed. */
  readonly hooks: PluginHooks = Object.freeze({
    command: this.#adding("command", WORD, this.#addCommand),
    request: this.#adding("request", WORD, this.#addRequest),
    property: this.#adding("property", LOWER_CASE_NAME, this.#addProperty),
    tag: this.#adding("tag", LOWER_CASE_NAME, this.#addTag),
    painter: this.#adding("painter", WORD, this.#addPainter),
    report: (rule: unknown, message: unknown) => {
      if (typeof rule !== "string" || !WORD.form.test(rule)) expected("use.report needs a rule's name", rule);
      if (typeof message !== "string") expected("use.report needs a message after the rule's name", message);
      this.#listener.onReport?.(rule, message);
    },
  });

  /** The plug-ins have loaded. What they added later would reach nothing, so it is refused. */
  seal(): void {
    this.#isSealed = true;
  }

  /** The peer has ended, so no handler is worth a long wait. */
  stop(): void {
    this.#ending.abort();
  }

  /** The interceptors by which the plug-ins wrap ui-preview requests. */
  interceptRequests(hasEnded: () => boolean): Interceptor[] {
    return this.requests.length > 0 ? [wrapRequests(this.requests, hasEnded)] : [];
  }

  /** A game's commands with the new ones, and with the parameters that the plug-ins say they add. */
  describeCommands(known: readonly CommandDescription[]): CommandDescription[] {
    const byName = new Map(known.map((command) => [command.name, command]));
    for (const { name, description = "A plug-in's command.", params } of this.commands) {
      if (name !== "*" && !byName.has(name)) byName.set(name, { name, description, params });
    }
    return Array.from(byName.values(), (command) => {
      const added = this.commands.map(({ name, params }) => (name === command.name || name === "*") && params);
      return { ...command, params: command.params && Object.assign({}, command.params, ...added) };
    });
  }

  #adding<Rest extends unknown[]>(
    hook: string,
    { form, what }: typeof WORD,
    add: (place: PluginPlace, name: string, ...rest: Rest) => void,
  ) {
    const use = (name: unknown, ...rest: Rest): void => {
      if (this.#isSealed) throw new TypeError(`use.${hook} works only until the plug-in's function has ended`);
      if (typeof name !== "string" || !form.test(name)) expected(`use.${hook} needs ${what} first`, name);
      add.call(this, callerOf(use), name, ...rest);
    };
    return use;
  }

  #addCommand(place: PluginPlace, name: string, handle: unknown, options: CommandOptions = {}): void {
    checkOptions("use.command", options, { ...HANDLER_OPTIONS, params: true });
    if (options.params !== undefined) fieldsOf(options.params, "params must say what each parameter means, by name");
    const handler = addedHandler(place, name.toLowerCase(), handle, options);
    this.commands.push({ ...options, ...wrapperOf(handler, ROBOT_TRANSLATION, this.#context) });
  }

  #addRequest(place: PluginPlace, name: string, handle: unknown, options: HandlerOptions = {}): void {
    checkOptions("use.request", options, HANDLER_OPTIONS);
    const handler = addedHandler(place, name, handle, options);
    this.requests.push({ ...options, ...wrapperOf(handler, PREVIEW_TRANSLATION, this.#context) });
  }

  #addProperty(_place: PluginPlace, name: string, options: { readonly inherited?: boolean } = {}): void {
    checkOptions("use.property", options, { inherited: true });
    if (propertyTable(this.properties).has(name)) throw new TypeError(`there is already a property ${name}`);
    this.#isInherited.set(name, Boolean(options.inherited));
    this.properties.push(textProperty(name));
  }

  readonly #readProperty: ReadProperty = ({ style }, name) => {
    const isInherited = this.#isInherited.get(name);
    if (isInherited !== undefined) return textPropertyOf(style, name, isInherited);
    const advice = didYouMean(name, [...this.#isInherited.keys()]) || "; add it with use.property";
    throw new TypeError(`no plug-in has added the property ${name}${advice}`);
  };

  #addTag(place: PluginPlace, name: string, options: TagOptions = {}): void {
    checkOptions("use.tag", options, { size: true, draw: true });
    const { size, draw } = options;
    if (this.tags.has(name)) throw new TypeError(`a plug-in has already added the tag ${name}`);
    if (size !== undefined && ![size?.width, size?.height].every((side) => Number.isFinite(side) && side >= 0)) {
      expected("a tag's size must be { width, height }", size);
    }
    if (draw !== undefined && typeof draw !== "function") expected("a tag's draw must be a function", draw);
    const fail = (error: unknown): never => {
      throw new DrawFailure(this.#fail(place, error));
    };
    this.tags.set(name, hostTagOf(options, this.#readProperty, fail));
  }

  #addPainter(place: PluginPlace, kind: string, paint: LinePainter): void {
    if (typeof paint !== "function") expected("use.painter needs a function after the kind of line", paint);
    if (isDrawKind(kind) || this.painters.has(kind)) throw new TypeError(`there is already a painter of ${kind} lines`);
    this.painters.set(kind, (context, line) => {
      try {
        paint(context, wordsAfterName(line));
      } catch (error) {
        this.#fail(place, error);
      }
    });
  }

  #fail(place: PluginPlace, error: unknown): string {
    const message = blame(place, error);
    this.#listener.onFailure(message);
    return message;
  }
}

function checkOptions(caller: string, options: unknown, known: Readonly<Record<string, true>>): void {
  refuseUnknownOptions(caller, fieldsOf(options, `the options of ${caller} must be an object`), known);
}

function addedHandler(place: PluginPlace, name: string, handle: unknown, options: HandlerOptions): AddedHandler {
  const { timeoutMs = DEFAULT_HANDLER_TIMEOUT_MS } = options;
  if (typeof handle !== "function") expected(`the handler of ${name} must be a function`, handle);
  if (!(timeoutMs > 0 && timeoutMs <= MAX_TIMER_MS)) expected(`timeoutMs must be 1 to ${MAX_TIMER_MS}`, timeoutMs);
  return { name, handle: handle as AddedHandler["handle"], timeoutMs, place };
}
