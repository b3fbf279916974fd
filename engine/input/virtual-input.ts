import type { Point } from "../../layout/shapes.ts";
import { Refusal } from "../../protocol/refusal.ts";
import type { Game } from "../game.ts";
import { Queue } from "../queue.ts";
import type { Widget } from "../ui/widget.ts";
import type { GameWindow } from "../window.ts";
import type { Key } from "./keys.ts";
import type { Button, InputMode, Operation } from "./operation.ts";

const MAX_QUEUED_OPERATIONS = 100_000;

/** What the robot holds in a window. It is never changed, so publishing it costs nothing. */
interface Grip {
  readonly mode: InputMode;
  readonly buttons: readonly Button[];
  /** In the order they went down. */
  readonly keys: readonly Key[];
}

interface PublishedState {
  readonly grip: Grip;
  readonly position: Point | undefined;
  readonly under: Widget | undefined;
  readonly focus: Widget | undefined;
  readonly frame: number;
}

/** One window's queue of operations, from its opening to its closing. */
export class VirtualInput {
  /** As it will be once the queue has drained. Requests are checked against this. */
  requested: Grip;
  applied: Grip;
  published: PublishedState;
  lastTicket = 0;
  appliedTicket = 0;
  /** Set when the window closes: what was still queued is never applied. */
  closed = false;
  private readonly queue = new Queue<Operation>();
  private appliedAt = 0;
  private appliedFrame = 0;
  private appliedThisFrame = false;

  constructor(
    private readonly game: Game,
    private readonly window: GameWindow,
    mode: InputMode,
  ) {
    this.requested = this.applied = { mode, buttons: [], keys: [] };
    this.published = { grip: this.applied, position: undefined, under: undefined, focus: undefined, frame: 0 };
  }

  get queued(): number {
    return this.queue.length;
  }

  /** Queues all of the operations or none, and returns the ticket of the last. */
  enqueue(operations: readonly Operation[]): number {
    if (this.queued + operations.length > MAX_QUEUED_OPERATIONS) {
      throw new Refusal(`too many operations queued for the window: the limit is ${MAX_QUEUED_OPERATIONS}`);
    }
    for (const operation of operations) {
      this.queue.push(operation);
      this.requested = gripAfter(this.requested, operation);
    }
    this.lastTicket += operations.length;
    return this.lastTicket;
  }

  /** Applies the next operation, if there is one and it is due. */
  applyNext(): void {
    const operation = this.queue.first;
    const { now } = this.game.clock;
    this.appliedThisFrame = false;
    if (!operation || (operation.kind === "key" && now - this.appliedAt < (operation.holdMs ?? 0))) return;
    this.queue.shift();
    this.appliedTicket++;
    this.appliedAt = now;
    this.appliedFrame = this.window.frameNum;
    this.appliedThisFrame = true;
    this.apply(operation);
  }

  publish(): void {
    const virtual = this.applied.mode === "virtual";
    if (!virtual && !this.appliedThisFrame) return;
    const { devices, mouse, focus, frameNum } = this.window;
    this.published = {
      grip: this.applied,
      position: virtual ? devices.pointer : undefined,
      under: virtual ? mouse.under : undefined,
      focus: focus.widget,
      frame: this.game.dialect.reportsLatestFrame ? frameNum : this.appliedFrame,
    };
  }

  /** Drops what is queued and hands the window back with nothing held. */
  close(): void {
    this.closed = true;
    this.queue.drain();
    this.apply({ kind: "mode", mode: "physical" });
    this.requested = this.applied;
    this.appliedThisFrame = true;
    this.publish();
  }

  private apply(operation: Operation): void {
    const { devices, name } = this.window;
    const before = this.applied;
    this.applied = gripAfter(before, operation);
    if (operation.kind === "reset") devices.reset();
    else if (operation.kind !== "mode") devices.apply(operation);
    else if (operation.mode !== before.mode) {
      devices.reset();
      this.game.events.emit?.({ type: "input-mode", window: name, mode: operation.mode });
    }
  }
}

function gripAfter(grip: Grip, operation: Operation): Grip {
  switch (operation.kind) {
    case "mode":
      return operation.mode === grip.mode ? grip : { mode: operation.mode, buttons: [], keys: [] };
    case "reset":
      return { mode: grip.mode, buttons: [], keys: [] };
    case "button": {
      const others = grip.buttons.filter((button) => button !== operation.button);
      return { ...grip, buttons: operation.down ? [...others, operation.button] : others };
    }
    case "key": {
      const others = grip.keys.filter((key) => key.scancode !== operation.key.scancode);
      return { ...grip, keys: operation.down ? [...others, operation.key] : others };
    }
    default:
      return grip;
  }
}
