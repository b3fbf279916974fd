import { setImmediate } from "node:timers/promises";
import pLimit from "p-limit";
import { SetupError } from "../../platform/setup-error.ts";
import { ask, type Call, chain, type Endpoint, type Interceptor, NO_REPLY, type Send } from "../chain/chain.ts";
import type { PluginSet } from "../plugins/plugin-set.ts";
import { type PluginLoader, pluginLoader } from "../plugins/sources.ts";
import { Instrumented } from "./instrumented.ts";
import type { InstrumentOptions, Instruments } from "./instruments.ts";

export interface SessionOptions extends InstrumentOptions {
  /** Interceptors that stand next to the endpoint. The journal, lint and the faults see a reply as they left it. */
  readonly interceptors?: readonly Interceptor[] | undefined;
}

/** The interceptors that one protocol adds to the chain. They last from a start or a reset until the next. */
export interface Wiring {
  /** Interceptors that stand nearer to the client than the faults, and so see what the client sees. */
  readonly beforeFaults: readonly Interceptor[];
  readonly afterFaults: readonly Interceptor[];
  /** The endpoint has ended, and its last replies are out. `isLast` is false if a reset is the cause. */
  finish(isLast: boolean): void;
}

/** Starts, resets and ends a client's peer (an engine or a host) and the chain before it, alike for both protocols. */
export abstract class Session<
  Peer extends Endpoint,
  Happening extends { type: string },
> extends Instrumented<Happening> {
  /** @internal What the plug-ins have added, once the session is open. A reset loads them afresh. */
  plugins: PluginSet | undefined;
  readonly #oneAtATime = pLimit(1);
  readonly #interceptors: readonly Interceptor[];
  readonly #loadPlugins: PluginLoader;
  #endpoint: Peer | undefined;
  #wiring: Wiring | undefined;
  /** During a reset, `plugins` are already those of the next endpoint. */
  #wiredPlugins: PluginSet | undefined;
  #send: Send | undefined;
  /** Calls wait here before the start and during a reset. */
  #waitingCalls: (() => void)[] | undefined = [];
  #resetsUnderWay = 0;
  #unanswered = 0;
  #onAllAnswered: (() => void) | undefined;
  #ending: Promise<void> | undefined;
  /** Set while `restartEndpoint` is under way. It never rejects. */
  #restarting: Promise<void> | undefined;
  #mustThrowFailures: boolean;
  #hasBegun = false;
  #died = false;
  #isDisposed = false;

  constructor(instruments: Instruments<Happening>, { interceptors = [], trace, plugins, onProblem }: SessionOptions) {
    super(instruments, trace);
    this.#interceptors = interceptors;
    this.#loadPlugins = pluginLoader({ plugins });
    this.#mustThrowFailures = onProblem === undefined;
  }

  /** Makes an endpoint that has not begun. If this throws during a reset, the old one goes on. */
  protected abstract openEndpoint(): Promise<Peer>;

  protected abstract wire(): Wiring;

  /** Calls go down the chain from now on. */
  protected onListening(): void {}

  /** The peer has loaded, and any fault that slows its start is over. */
  protected onLoaded(): void {}

  protected get endpoint(): Peer {
    if (!this.#endpoint) throw new Error("the session has not been opened");
    return this.#endpoint;
  }

  /** Whether a call would go down the chain at once. */
  protected get isListening(): boolean {
    return !this.#waitingCalls && !this.hasEnded;
  }

  protected get isResetting(): boolean {
    return this.#resetsUnderWay > 0;
  }

  /** Whether a fault has ended the peer. */
  get died(): boolean {
    return this.#died;
  }

  /** Whether the peer takes no more requests. A `reset` brings it back, unless it has been disposed of. */
  get hasEnded(): boolean {
    return this.#died || this.#isDisposed || this.endpoint.hasEnded;
  }

  /** Resolves once the peer has ended or been disposed of. A reset is no end. */
  get finished(): Promise<void> {
    const { endpoint } = this;
    const settled = this.#afterEndOf(endpoint).then(() => this.#oneAtATime(() => this.#ending));
    return settled.then(() => (endpoint === this.endpoint ? undefined : this.finished));
  }

  /** @internal Resolves once the peer has loaded. */
  async start(): Promise<this> {
    await this.open();
    await (await this.begin()).loaded;
    return this;
  }

  /** @internal Loads the peer, which answers nothing until `begin`. */
  async open(): Promise<void> {
    try {
      this.#adopt(await this.#openWithPlugins());
      if (this.traceOption) await (await this.tracer()).watch();
      await this.acquire();
    } catch (error) {
      await this.#abandon(error);
    }
  }

  /** @internal Opens the wire. `loaded` resolves later if a fault slows the start. */
  async begin(): Promise<{ loaded: Promise<void> }> {
    try {
      const loaded = this.#startChain();
      this.instruments.begin();
      this.activeTracer?.begin(this.instruments.onProblem);
      this.#hasBegun = true;
      this.#admitWaitingCalls();
      return { loaded };
    } catch (error) {
      return this.#abandon(error);
    }
  }

  /** @internal Sends a call down the whole chain. */
  readonly exchange: Send = (call, respond) => {
    if (this.#waitingCalls) return void this.#waitingCalls.push(() => this.exchange(call, respond));
    if (!this.#send || this.hasEnded) return respond(NO_REPLY);
    const { endpoint } = this;
    this.#unanswered++;
    this.instruments.hadContact ||= !call.fromConsole;
    this.#send(call, (reply) => {
      this.#died ||= reply.endsPeer === true;
      // Our engine may be in the middle of the frame whose poll made this call.
      if (reply.endsPeer) queueMicrotask(() => endpoint.stop());
      respond(reply);
      if (--this.#unanswered === 0) this.#onAllAnswered?.();
    });
  };

  /** @internal Asks the endpoint itself, unseen by the journal, lint and the faults. */
  async look(text: string): Promise<string> {
    const call: Call = { text, via: "library", runsFrames: true };
    return (await ask(this.endpoint.send, call)).text;
  }

  /**
   * A fresh start with the options it was made with: no state, no entries, no findings, and the first faults. Requests
   * that are sent meanwhile wait. If the peer cannot be loaded again, this fails and the old one goes on.
   */
  async reset(): Promise<void> {
    this.#resetsUnderWay++;
    this.#waitingCalls ??= [];
    const restarted = this.#oneAtATime(async () => {
      if (this.#isDisposed)
        throw new SetupError("it has been disposed of; make another with createEngine or createHost");
      const fresh = await this.#openWithPlugins();
      await this.#endOnce(false);
      await this.acquire();
      this.instruments.reset();
      this.#adopt(fresh);
      return { loaded: this.#startChain() };
    });
    const { loaded } = await restarted.finally(() => --this.#resetsUnderWay === 0 && this.#admitWaitingCalls());
    await loaded;
  }

  /**
   * Ends it and lets go of its timers and files. It rejects if the app's script or templates had a mistake, unless
   * `onProblem` was there to hear of it. Calling it again does nothing.
   */
  async dispose(): Promise<void> {
    await this.close();
    const failures = this.#mustThrowFailures ? this.failures : [];
    this.#mustThrowFailures = false;
    if (failures.length > 0)
      throw new SetupError(`the fake is broken, so this run proves nothing:\n${failures.join("\n")}`);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose();
  }

  /** @internal As `dispose`, but it leaves the failures to the caller. */
  close(): Promise<void> {
    return this.#oneAtATime(async () => {
      this.#isDisposed = true;
      if (this.activeTracer) await this.activeTracer.freeze();
      await this.#endOnce(true);
      await this.release(this.#hasBegun);
      this.#admitWaitingCalls();
      this.instruments.close();
      this.activeTracer?.close();
    });
  }

  /** Puts a fresh endpoint behind the chain, which goes on: the findings stay, and no fault is set again. */
  protected async restartEndpoint(): Promise<void> {
    const restarted = Promise.resolve(this.#restarting).then(async () => {
      // Loading may need no turn of the event loop, and then a batch of many resets would keep a signal waiting.
      await setImmediate();
      const fresh = await this.openEndpoint();
      const old = this.endpoint;
      if (this.#ending) fresh.stop();
      if (this.#ending) throw new SetupError("the game has ended");
      old.stop();
      this.instruments.record({ type: "reset" });
      this.#adopt(fresh);
      fresh.connect?.();
      fresh.run?.();
    });
    this.#restarting = restarted.catch(() => {});
    await restarted;
  }

  /** Takes what outlives a reset, such as a folder, unless it is held already. */
  protected async acquire(): Promise<void> {}

  /** Lets go of what `acquire` took, when the peer ends. After a start that failed, all is put back as it was. */
  protected async release(_hasBegun: boolean): Promise<void> {}

  async #openWithPlugins(): Promise<Peer> {
    if (this.#loadPlugins) {
      this.plugins = await this.#loadPlugins({
        onFailure: (message) => this.fail(message),
        onReport: (rule, message) => this.instruments.findings?.add(rule, message),
      });
    }
    return this.openEndpoint();
  }

  /** An endpoint may have been stopped only to make way for the next. */
  #afterEndOf(endpoint: Peer): Promise<void> {
    return endpoint.finished.then(() => this.#restarting);
  }

  #adopt(endpoint: Peer): void {
    this.#endpoint = endpoint;
    this.#ending = undefined;
    this.#died = false;
    this.instruments.currentFrame = () => endpoint.frames;
    void this.#afterEndOf(endpoint).then(() =>
      endpoint === this.#endpoint ? this.#endOnce(!this.isResetting) : undefined,
    );
  }

  #startChain(): Promise<void> {
    const { endpoint } = this;
    const { faults } = this.instruments;
    this.#wiring = this.wire();
    this.#wiredPlugins = this.plugins;
    const { beforeFaults, afterFaults } = this.#wiring;
    this.#send = chain([...beforeFaults, faults.intercept, ...this.#interceptors, ...afterFaults], (call, respond) =>
      this.endpoint.send(call, respond),
    );
    endpoint.connect?.();
    faults.start();
    faults.checkAll((hooks, name) => this.checkFault(hooks, name));
    const loading = faults.hooks.flatMap(({ loaded }) => loaded ?? []);
    const run = (): void => {
      endpoint.run?.();
      if (!endpoint.hasEnded) this.onLoaded();
    };
    if (loading.length > 0) return Promise.all(loading).then(run);
    // A command that is started next must find the game ready, so this does not wait for a turn of the event loop.
    run();
    return Promise.resolve();
  }

  #endOnce(isLast: boolean): Promise<void> {
    this.#ending ??= this.#stopAndDrain(isLast);
    return this.#ending;
  }

  async #stopAndDrain(isLast: boolean): Promise<void> {
    this.instruments.faults.stopHolding();
    this.#wiredPlugins?.stop();
    this.#endpoint?.stop();
    await this.#endpoint?.finished;
    if (this.#unanswered > 0) await new Promise<void>((resolve) => (this.#onAllAnswered = resolve));
    if (isLast) await this.release(this.#hasBegun);
    this.#wiring?.finish(isLast);
  }

  #admitWaitingCalls(): void {
    const calls = this.#waitingCalls ?? [];
    this.#waitingCalls = undefined;
    for (const send of calls) send();
    if (this.isListening) this.onListening();
  }

  async #abandon(error: unknown): Promise<never> {
    await this.close();
    throw error;
  }
}

export type AnySession = Session<Endpoint, { type: string }>;
