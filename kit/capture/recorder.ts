import pLimit from "p-limit";
import { readResult } from "../../client/robot/commands.ts";
import type { RawRequest } from "../../client/robot/connection.ts";
import { MAX_SETTLING_READS } from "../../client/robot/view.ts";
import { FRAME_MS } from "../../engine/base/frame-clock.ts";
import { type IncomingAnswer, readAnswers } from "../../protocol/robot/read-answers.ts";
import type { WireRequest } from "../../protocol/robot/read-requests.ts";
import { writeBatch } from "../../protocol/robot/write-requests.ts";
import { type Look, Looks } from "./looks.ts";
import type { Recording } from "./recording.ts";
import { addedRequest, asWritten, type BatchStep, isInput, isWaitedFor, mayChangeGame, splitMove } from "./steps.ts";
import { POLL_MS, Timeline } from "./timeline.ts";

/** Sends a batch to the game. The answer is empty if the game has gone. */
type Exchange = (batch: string) => Promise<string>;

/** Once the client has been silent for this long, the game is looked at in each poll. */
const IDLE_MS = 120;
/** Once nothing has happened for `LONG_QUIET_MS`, the game is looked at only every `QUIET_LOOK_MS`. */
const [LONG_QUIET_MS, QUIET_LOOK_MS] = [15_000, 1000];
/** After the client has ended, the game is watched until it has been still for a while, but only up to a limit. */
const [FINAL_QUIET_MS, MAX_FINAL_WATCH_MS] = [2500, 10_000];
const EXIT_SIGNAL = /^Engine\\Cmd\\Exit$/i;
const MAX_STEPS_A_BATCH = 60;
const MAX_CATCHING_UP_LOOKS = 100;

/**
 * Watches a client use a game. An input holds back the requests after it, so looks are put between the client's own
 * requests, where they see the game just before and after each input and cost it next to no time.
 */
export class Recorder {
  readonly recording: Recording;
  readonly #exchange: Exchange;
  readonly #isFirstCapture: boolean;
  readonly #inTurn = pLimit(1);
  #timeline: Timeline;
  #looks: Looks;
  #clock = { atMs: 0, frame: Infinity, realMs: performance.now() };
  #idleTimer: NodeJS.Timeout | undefined;
  #hasStopped = false;
  #lastId = 0;
  #looksToSettle = MAX_SETTLING_READS;
  /** A failure in a look that no client was waiting for. `finish` throws it. */
  #failure: unknown;

  private constructor(exchange: Exchange, recording: Recording) {
    this.#exchange = exchange;
    this.recording = recording;
    this.#isFirstCapture = recording.scenes.length === 0;
    [this.#timeline, this.#looks] = beginRun(recording);
  }

  /** Reads the whole game, and then keeps looking at it. What it sees is added to `earlier`, if there is one. */
  static async start(exchange: Exchange, earlier: Recording | undefined): Promise<Recorder> {
    const [window] = readResult(
      ["windows"],
      readAnswers(await exchange(writeBatch([{ id: "look-0", command: "windows" }])))[0],
    );
    const recorder = new Recorder(exchange, earlier ?? { window: window as Recording["window"], scenes: [], runs: [] });
    while (recorder.#looksToSettle > 0 && !recorder.#hasStopped)
      await recorder.#send([{ look: recorder.#looks.plan() }]);
    await recorder.#catchUp(true);
    recorder.#lookWhenIdle();
    return recorder;
  }

  /** Passes a batch of the client's on, and gives the answers as the game wrote them. */
  forward(batch: string, requests: readonly WireRequest[]): Promise<string> {
    clearTimeout(this.#idleTimer);
    // A malformed request is the game's to judge, so its batch goes on untouched.
    const isSound =
      requests.length > 0 &&
      requests.every(
        ({ id, command, params }) => id && command && [...params.keys()].every((key) => /^\w+$/.test(key)),
      );
    return this.#inTurn(() => (isSound ? this.#forward(requests) : this.#exchange(batch))).finally(() =>
      this.#lookWhenIdle(),
    );
  }

  /** Waits for what the client's last actions may still bring about, unless told not to, and ends the recording. */
  async finish(waits: boolean): Promise<void> {
    clearTimeout(this.#idleTimer);
    await this.#inTurn(async () => {
      const deadlineMs = this.#clock.atMs + (waits ? MAX_FINAL_WATCH_MS : 0);
      const isOver = () => this.#clock.atMs >= Math.min(deadlineMs, this.#timeline.lastNewsMs + FINAL_QUIET_MS);
      while (!this.#hasStopped && !isOver()) await this.#send([{ look: this.#looks.plan() }]);
      if (waits) await this.#catchUp(true);
      this.#hasStopped = true;
    });
    if (this.#failure) throw this.#failure;
    this.#timeline.finish();
  }

  async #forward(requests: readonly WireRequest[]): Promise<string> {
    for (const request of requests) this.#looks.overhear(request);
    let steps: BatchStep[] = [];
    let text = "";
    let unseen: WireRequest | undefined;
    const flush = async () => {
      const answers = await this.#send(steps.splice(0));
      text += text ? answers.replace(/^\uFEFF/, "") : answers;
    };
    const look = () => steps.push({ look: this.#looks.plan() });
    for (const request of requests) {
      const acts = mayChangeGame(request);
      // An action that is not waited for shows only at the next poll, so the next action must wait for that.
      if ((acts && unseen) || steps.length >= MAX_STEPS_A_BATCH) await flush();
      if (acts && unseen && isInput(unseen) && isInput(request))
        steps = [addedRequest("input.wait", unseen, ["WINDOW"]), { look: this.#looks.plan() }];
      if (acts && steps.length === 0) await this.#catchUp(false);
      if (steps.length === 0) look();
      const { move, rest } = splitMove(request);
      if (move) {
        steps.push(move);
        look();
      }
      // The first move in another window finds the scene there, which must be read before it is clicked in.
      if (move && this.#looks.windowOf(request) !== "") {
        await flush();
        await this.#catchUp(false);
        look();
      }
      steps.push({ request: rest, isClients: true });
      if (acts) unseen = isWaitedFor(request) ? undefined : request;
      if (acts && !unseen) look();
    }
    await flush();
    return text;
  }

  async #catchUp(withDetails: boolean): Promise<void> {
    const isBehind = () => this.#looks.isBehind || (withDetails && this.#timeline.inventory.undescribed.size > 0);
    for (let count = 0; count < MAX_CATCHING_UP_LOOKS && !this.#hasStopped && isBehind(); count++) {
      await this.#send([{ look: this.#looks.plan() }]);
    }
  }

  #lookWhenIdle(waitMs = IDLE_MS): void {
    clearTimeout(this.#idleTimer);
    if (this.#hasStopped) return;
    const isQuiet = this.#clock.atMs - this.#timeline.lastNewsMs > LONG_QUIET_MS;
    const look = () => {
      const startedMs = performance.now();
      if (this.#inTurn.activeCount > 0) return;
      this.#inTurn(() => this.#send([{ look: this.#looks.plan() }])).then(
        () => this.#lookWhenIdle(POLL_MS - (performance.now() - startedMs)),
        (failure) => {
          this.#failure ??= failure;
        },
      );
    };
    this.#idleTimer = setTimeout(look, isQuiet ? QUIET_LOOK_MS : Math.max(0, waitMs)).unref();
  }

  /** Sends the steps as one batch, records what it shows, and gives the answers that are the client's. */
  async #send(steps: readonly BatchStep[]): Promise<string> {
    if (steps.length === 0 || this.#hasStopped) return "";
    const outgoing = steps.map((step) => {
      const requests: readonly RawRequest[] =
        "look" in step ? step.look.requests : [[step.request.command, Object.fromEntries(step.request.params)]];
      return requests.map(([command, parameters]) => ({ id: `look-${++this.#lastId}`, command, parameters }));
    });
    const sentAtMs = performance.now();
    const text = await this.#exchange(writeBatch(outgoing.flat()));
    const answers = new Map(readAnswers(text).map((answer) => [answer.id, answer]));
    if (answers.size === 0) return this.#seeExit(steps);

    const clientsIds = new Map<string, string>();
    const start = this.#clock;
    let realMs = sentAtMs;
    for (const [at, step] of steps.entries()) {
      const own = outgoing[at]?.flatMap(({ id }) => answers.get(id) ?? []) ?? [];
      if (at === steps.length - 1) realMs = performance.now();
      if ("look" in step) this.#see(step.look, own, start.atMs + realMs - start.realMs);
      else this.#hear(step.request, own[0]);
      if ("request" in step && step.isClients && own[0]) clientsIds.set(own[0].id, step.request.id);
    }
    this.#clock = {
      ...this.#clock,
      atMs: Math.max(this.#clock.atMs, start.atMs + performance.now() - start.realMs),
      realMs: performance.now(),
    };
    return asWritten(text, [...answers.values()], clientsIds);
  }

  /** Time is told by the clock or, for a game that runs faster than that, by its frames. */
  #see(look: Look, answers: readonly IncomingAnswer[], byClockMs: number): void {
    const sighting = look.read(answers);
    if (!sighting) return;
    // In a transition two screens are active at once, which is no state for a fake to start in.
    if (sighting.view.isChanging && this.#looksToSettle-- > 0) return;
    this.#looksToSettle = 0;
    const byFramesMs =
      this.#clock.atMs + Math.max(0, sighting.frame - this.#clock.frame) * Math.min(FRAME_MS, 1000 / sighting.fps);
    this.#clock = { ...this.#clock, atMs: Math.max(byClockMs, byFramesMs), frame: sighting.frame };
    this.#timeline.see(sighting, this.#clock.atMs);
  }

  #hear(request: WireRequest, answer: IncomingAnswer | undefined): void {
    this.#looks.overhear(request, answer);
    if (request.command === "signal" && EXIT_SIGNAL.test(request.params.get("EVENT") ?? "")) this.#hasStopped = true;
    else if (request.command === "understudy.reset" && answer?.ok) this.#seeReset();
    else if (mayChangeGame(request)) this.#timeline.act(request, this.#looks.windowOf(request), answer);
  }

  #seeReset(): void {
    this.#timeline.finish();
    const { scenes, runs } = this.recording;
    // A game that is reset before anything is done in it shows how it starts, which is how the fake should.
    if (this.#isFirstCapture && !runs.flat().some(({ trigger }) => trigger)) scenes.length = runs.length = 0;
    [this.#timeline, this.#looks] = beginRun(this.recording);
  }

  #seeExit(steps: readonly BatchStep[]): string {
    const first = steps.flatMap((step) => ("request" in step && mayChangeGame(step.request) ? step.request : []))[0];
    if (first) this.#hear(first, undefined);
    this.#timeline.seeExit();
    this.#hasStopped = true;
    return "";
  }
}

function beginRun(recording: Recording): [Timeline, Looks] {
  const timeline = new Timeline(recording);
  const otherScenes = recording.scenes.flatMap(({ name, window }) => (window ? name : []));
  return [timeline, new Looks(otherScenes, timeline.inventory.undescribed)];
}
