import type { SKRSContext2D } from "@napi-rs/canvas";

/** The default export of a plug-in. It is called at each start and each `reset()`, so it keeps its state inside. */
export type Plugin = (use: PluginHooks) => void | Promise<void>;

/** Of two handlers for one name, the one that was added first is nearer to the client. */
export interface PluginHooks {
  /** Adds a Robot API command, or wraps one that exists. `"*"` wraps all. */
  command(name: string, handler: CommandHandler, options?: CommandOptions): void;
  /** Adds a ui-preview request, or wraps one that exists. `"*"` wraps all. */
  request(name: string, handler: RequestHandler, options?: HandlerOptions): void;
  /** Adds a style property to our host. A tag's `draw` reads it. */
  property(name: string, options?: { readonly inherited?: boolean }): void;
  /** Adds a tag to our host. */
  tag(name: string, options?: TagOptions): void;
  /** Paints a new kind of draw line in our pictures. */
  painter(kind: string, painter: LinePainter): void;
  /** Makes a lint finding, if lint is on. */
  report(rule: string, message: string): void;
}

export interface HandlerOptions {
  /** What the inspector's console says of a new name. */
  readonly description?: string;
  /** How long the handler may take to answer or to call `next`. Default 5000. */
  readonly timeoutMs?: number;
}

export interface CommandOptions extends HandlerOptions {
  /** What each parameter that the plug-in adds means, by name, so that lint knows them. */
  readonly params?: Readonly<Record<string, string>>;
}

export interface CommandRequest {
  readonly id: string;
  /** In lower case. */
  readonly command: string;
  /** By upper-case name. */
  readonly params: Readonly<Record<string, string | undefined>>;
}

export interface CommandAnswer {
  readonly ok: boolean;
  /** The `MSG` of an error, else `""`. */
  readonly message: string;
  /** The body of an OK answer. */
  readonly lines: readonly string[];
}

/** A parameter that is `undefined` is left out, and a boolean is written `yes` or `no`. */
export type NextCommand = (request: {
  readonly command: string;
  readonly params?: Readonly<Record<string, string | number | boolean | undefined>>;
}) => Promise<CommandAnswer>;

type Eventually<Value> = Value | Promise<Value>;

export type CommandHandler = (
  request: CommandRequest,
  next: NextCommand,
) => Eventually<Pick<CommandAnswer, "ok"> & Partial<CommandAnswer>>;

export interface PreviewRequest {
  /** The first word. */
  readonly name: string;
  /** The words after it. A quoted string comes as its text; a JSON object or list stays as it was written. */
  readonly words: readonly string[];
  /** The whole line, which is what `next` sends. */
  readonly line: string;
}

export interface PreviewReply {
  /** The lines before the terminal line. */
  readonly lines: readonly string[];
  /** `ok`, or `fail "why"`. */
  readonly terminal: string;
}

export type NextRequest = (request: string | Pick<PreviewRequest, "line">) => Promise<PreviewReply>;

export type RequestHandler = (
  request: PreviewRequest,
  next: NextRequest,
) => Eventually<Pick<PreviewReply, "terminal"> & Partial<PreviewReply>>;

export interface TagOptions {
  /** The size of its content, in design pixels. Default 0 by 0. */
  readonly size?: { readonly width: number; readonly height: number };
  /** The draw lines that follow its background and border. Without this it is drawn as a `native` line. */
  readonly draw?: (element: DrawnElement) => readonly string[];
}

export interface DrawnElement {
  readonly tag: string;
  readonly id: string;
  /** Its border box, in screen pixels, rounded as the wire rounds. */
  readonly box: { readonly x: number; readonly y: number; readonly w: number; readonly h: number };
  /** Its text colour, as `#rrggbb`. */
  readonly color: string;
  /** From 0 to 1, with the opacity of all that is around it multiplied in. */
  readonly opacity: number;
  attribute(name: string): string | undefined;
  /** The value of a property that a plug-in has added. */
  property(name: string): string | undefined;
}

/** The context is in the frame's pixels and already clipped. `words` follow the line's kind, and are read as a request's are. */
export type LinePainter = (canvas: SKRSContext2D, words: readonly string[]) => void;
