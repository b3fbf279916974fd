import type { Point } from "../../layout/shapes.ts";
import { Queue } from "../../protocol/queue.ts";
import { Refusal } from "../../protocol/refusal.ts";
import type { Services } from "../base/services.ts";
import type { Key } from "../input/keys.ts";
import type { Button, InputMode, Operation } from "../input/operation.ts";
import type { Widget } from "../ui/widget.ts";
import type { WindowUi } from "../ui/window-ui.ts";
import type { DeviceDriver } from "./device-driver.ts";

const MAX_QUEUED_OPERATIONS = 100_000;

/** What the robot holds in a window. It is never changed, so publishing it costs nothing. */
interface HeldInput {
  readonly mode: InputMode;
  readonly buttons: readonly Button[];
  /** In the order they went down. */
  readonly keys: readonly Key[];
}

/** What the input state reports. The real engine publishes it once in a frame. */
interface PublishedState {
  readonly held: HeldInput;
  readonly position: Point | undefined;
  readonly under: Widget | undefined;
  readonly focus: Widget | undefined;
  readonly frame: number;
}

/** One window's queue of operations, from its opening to its closing. */
export class VirtualInput {
  /** What will be held once the queue has drained. Requests are checked against this. */
  requested: HeldInput;
  applied: HeldInput;
  published: PublishedState;
  lastTicket = 0;
  appliedTicket = 0;
  /** Set when the window closes: what was still queued is never applied. */
  closed = false;
  readonly #queue = new Queue<Operation>();
  #appliedAt = 0;
  #appliedFrame = 0;
  #appliedThisFrame = false;
  readonly #services: Services;
  readonly #ui: WindowUi<Widget>;
  readonly #driver: DeviceDriver;

  constructor(services: Services, ui: WindowUi<Widget>, driver: DeviceDriver, mode: InputMode) {
    this.#services = services;
    this.#ui = ui;
    this.#driver = driver;
    this.requested = this.applied = { mode, buttons: [], keys: [] };
    this.published = { held: this.applied, position: undefined, under: undefined, focus: undefined, frame: 0 };
  }

  get queued(): number {
    return this.#queue.length;
  }

  /** Queues all of the operations or none, and returns the ticket of the last. */
  enqueue(operations: readonly Operation[]): number {
    if (this.queued + operations.length > MAX_QUEUED_OPERATIONS) {
      throw new Refusal(`too many operations queued for the window: the limit is ${MAX_QUEUED_OPERATIONS}`);
    }
    for (const operation of operations) {
      this.#queue.push(operation);
      this.requested = heldAfter(this.requested, operation);
    }
    this.lastTicket += operations.length;
    return this.lastTicket;
  }

  /** Applies the next operation, if there is one and it is due. */
  applyNext(): void {
    const operation = this.#queue.first;
    const { now } = this.#services.clock;
    this.#appliedThisFrame = false;
    if (!operation || (operation.kind === "key" && now - this.#appliedAt < (operation.holdMs ?? 0))) return;
    this.#queue.shift();
    this.appliedTicket++;
    this.#appliedAt = now;
    this.#appliedFrame = this.#ui.frameNum;
    this.#appliedThisFrame = true;
    this.#apply(operation);
  }

  publish(): void {
    const virtual = this.applied.mode === "virtual";
    if (!virtual && !this.#appliedThisFrame) return;
    const { devices, roles, frameNum } = this.#ui;
    this.published = {
      held: this.applied,
      position: virtual ? devices.pointer : undefined,
      under: virtual ? roles.under : undefined,
      focus: roles.focused,
      frame: this.#services.dialect.reportsLatestFrame ? frameNum : this.#appliedFrame,
    };
  }

  /** Drops what is queued and hands the window back with nothing held. */
  close(): void {
    this.closed = true;
    this.#queue.drain();
    this.#apply({ kind: "mode", mode: "physical" });
    this.requested = this.applied;
    this.#appliedThisFrame = true;
    this.publish();
  }

  #apply(operation: Operation): void {
    const before = this.applied;
    this.applied = heldAfter(before, operation);
    if (operation.kind === "reset") this.#driver.reset();
    else if (operation.kind !== "mode") this.#driver.apply(operation);
    else if (operation.mode !== before.mode) {
      this.#driver.reset();
      this.#services.events.emit?.({ type: "input-mode", window: this.#ui.name, mode: operation.mode });
    }
  }
}

function heldAfter(held: HeldInput, operation: Operation): HeldInput {
  switch (operation.kind) {
    case "mode":
      return operation.mode === held.mode ? held : { mode: operation.mode, buttons: [], keys: [] };
    case "reset":
      return { mode: held.mode, buttons: [], keys: [] };
    case "button": {
      const others = held.buttons.filter((button) => button !== operation.button);
      return { ...held, buttons: operation.down ? [...others, operation.button] : others };
    }
    case "key": {
      const others = held.keys.filter((key) => key.scancode !== operation.key.scancode);
      return { ...held, keys: operation.down ? [...others, operation.key] : others };
    }
    default:
      return held;
  }
}
