/** The text of a request or of its answer. */
export interface WireText {
  readonly text: string;
  /** What was really written, if it came over a wire. A relay passes these on, as they may not be UTF-8. */
  readonly bytes?: Uint8Array | undefined;
}

/** A batch of Robot requests, or one ui-preview request line without its LF, on its way to the endpoint. */
export interface Call extends WireText {
  /** How it arrived: over the protocol's own transport (the two files, or stdio), or as a call in this process. */
  readonly via: "transport" | "library";
  /** A person typed it into the inspector, so lint and the faults leave it alone. */
  readonly fromConsole?: boolean | undefined;
  /** Which of a studio's hosts it is for, counted from 1, when `exec` runs several behind one chain. */
  readonly host?: number | undefined;
  /** Whether our engine runs the frames that the answers need, if no clock is running them. */
  readonly runsFrames?: boolean | undefined;
}

/** A reply is empty if its call held no request or joined a later batch, or if the peer ended first. */
export interface Reply extends WireText {
  /** The transport writes the reply in two parts, with this pause between them. */
  readonly split?: { readonly atByte: number; pause(): Promise<void> };
  /** The transport writes this to stderr first. */
  readonly stderr?: string;
  /** The translation keys that our own host looked for in vain while it answered. */
  readonly missingKeys?: readonly string[];
  /** The peer ends with this reply, as if it had crashed or exited. */
  readonly endsPeer?: boolean;
}

export type Respond = (reply: Reply) => void;

/**
 * Passes a call on, and calls `respond` exactly once. It takes a callback rather than giving a promise so that a test
 * which steps the manual clock finds the answer written, and journalled, in the very frame that made it.
 */
export type Send = (call: Call, respond: Respond) => void;

/** Something that stands between a client and its peer. It may watch, change, delay or answer a call. */
export type Interceptor = (call: Call, respond: Respond, next: Send) => void;

/** The end of the chain: our engine, our host, another host's process or another game's folder. */
export interface Endpoint {
  readonly send: Send;
  /** How many frames it has drawn, as far as is known. */
  readonly frames: number;
  readonly hasEnded: boolean;
  /** Resolves once it has ended, by itself or through `stop`. */
  readonly finished: Promise<void>;
  /** Called once the session has adopted the endpoint, which may now tell what happened while it loaded. */
  connect?(): void;
  /** Called once the faults that slow the start are over, so that the endpoint's clock may run. */
  run?(): void;
  stop(): void;
}

export const NO_REPLY: Reply = { text: "" };

/** The first interceptor is the nearest to the client. */
export function chain(interceptors: readonly Interceptor[], last: Send): Send {
  return interceptors.reduceRight<Send>((next, intercept) => (call, respond) => intercept(call, respond, next), last);
}

export function ask(send: Send, call: Call): Promise<Reply> {
  return new Promise((respond) => send(call, respond));
}

/** An interceptor that only changes replies. */
export function changingReplies(change: (reply: Reply, call: Call) => Reply | undefined): Interceptor {
  return (call, respond, next) => next(call, (reply) => respond(change(reply, call) ?? reply));
}

export function withText<Kind extends WireText>(message: Kind, text: string): Kind {
  return { ...message, text, bytes: undefined };
}

/** Bytes mostly go on to a wire as they are, so they are decoded only for an instrument or a caller that reads them. */
export class WireBytes implements WireText {
  /**
   * `text` is each object's own, so that a spread copies it. They share one getter, since a getter in an object literal
   * would keep every frame's bytes until the next full garbage collection.
   */
  static readonly #TEXT = {
    enumerable: true,
    get(this: WireBytes): string {
      this.#decoded ??= this.bytes.toString();
      return this.#decoded;
    },
  };
  declare readonly text: string;
  #decoded: string | undefined;

  constructor(readonly bytes: Buffer) {
    Object.defineProperty(this, "text", WireBytes.#TEXT);
  }
}

/** A message from a target, which was read one character a byte so that none was changed. */
export function fromLatin1(raw: string): WireText {
  return new WireBytes(Buffer.from(raw, "latin1"));
}

export function bytesOf({ text, bytes }: WireText): Uint8Array {
  return bytes ?? Buffer.from(text);
}
