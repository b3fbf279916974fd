import { isKind } from "../../client/robot/kinds.ts";
import type { InputState } from "../../client/robot/read-state.ts";
import { nodesOf, rootOf } from "../../client/robot/ui-tree.ts";
import { ownerOf } from "../../engine/reactions/captions.ts";
import type { IncomingAnswer } from "../../protocol/robot/read-answers.ts";
import type { WireRequest } from "../../protocol/robot/read-requests.ts";
import { sameName } from "../../protocol/text.ts";
import { ActionReader, type ClientAction } from "./actions.ts";
import { itemsFrom } from "./combo-items.ts";
import { Inventory, screenOf } from "./inventory.ts";
import type { Sighting } from "./looks.ts";
import { OtherWindows, type Triggered } from "./other-windows.ts";
import type { FieldValues, Moment, RecordedNode, Recording } from "./recording.ts";
import { noticeTransparency } from "./transparency.ts";

/** A windowed scene is reported frozen this long after the game hid it. */
export const HIDING_MS = 250;
/** An input is answered up to one poll after it was applied. */
export const POLL_MS = 100;
const POP_UP = { rim: 2, lineHeight: 20, manyItems: 15 };

interface Past {
  readonly sighting: Sighting;
  readonly atMs: number;
}

/** One run of a client, written down as moments: what it did, and what the game was then seen to do. */
export class Timeline {
  readonly inventory: Inventory;
  readonly #recording: Recording;
  readonly #moments: Moment[] = [];
  readonly #triggered: Triggered[] = [];
  readonly #actions: ActionReader;
  /** For an edit box, the latest moment at which the game showed its text. */
  readonly #shownTexts = new Map<string, { text: string; moment: Moment }>();
  readonly #otherWindows: OtherWindows;
  #last: Past | undefined;
  #pending: (ClientAction & { answer?: FieldValues }) | undefined;

  constructor(recording: Recording) {
    this.#recording = recording;
    this.inventory = new Inventory(recording);
    this.#actions = new ActionReader(this.inventory, recording.window.state !== undefined);
    this.#otherWindows = new OtherWindows(this.inventory, this.#triggered);
    recording.runs.push(this.#moments);
  }

  /** When the client last acted or the game last changed. */
  get lastNewsMs(): number {
    return this.#moments.at(-1)?.atMs ?? 0;
  }

  /** The client has sent a request that may change the game. The next look tells what came of it. */
  act(request: WireRequest, window: string, answer: IncomingAnswer | undefined): void {
    if (!this.#last) return;
    const action = this.#actions.read(request, window, this.#last.sighting, this.#last.atMs);
    const isOwnCommand = action.trigger?.command !== undefined && !answer?.message.startsWith("unknown command");
    if (isOwnCommand && answer)
      this.#pending = {
        ...action,
        answer: answer.ok ? { answer: answer.lines.join("\n") } : { refuse: answer.message },
      };
    else if (answer?.ok !== false) this.#pending = action;
  }

  see(sighting: Sighting, atMs: number): void {
    const [before, action] = [this.#last, this.#pending];
    // Input that was not waited for may still be playing.
    if (action && [...sighting.states.values()].some(({ queued }) => queued > 0)) return;
    [this.#last, this.#pending] = [{ sighting, atMs }, undefined];
    const changes: FieldValues = {};
    if (!sighting.isAsBefore || !before) this.#absorb(sighting, changes, before === undefined);
    this.#otherWindows.identify(sighting);
    for (const state of sighting.states.values()) this.#watchInput(state, sighting, action);
    if (!before) return void this.#moments.push({ atMs, given: changes, changes: {} });

    const moment = this.#explain(changes, action, sighting);
    Object.assign(moment.changes, action?.answer);
    if (moment.trigger) this.#noteFocus(moment, before.sighting, sighting);
    const placed = {
      ...moment,
      atMs: Math.round(moment.trigger ? actedAt(before.atMs, atMs) : (before.atMs + atMs) / 2),
    };
    if (placed.trigger)
      this.#triggered.push({ moment: placed, sinceMs: before.atMs, sinceFrame: before.sighting.frame });
    this.#backdateHides(changes, before.atMs, atMs);
    if (!placed.trigger && Object.keys({ ...changes, ...placed.given }).length === 0) return;
    this.#moments.push(placed);
    this.#noticeClearedTexts(placed);
  }

  /** The game has stopped answering, which the client's last action is taken to have caused. */
  seeExit(): void {
    const { trigger, scene, given = {} } = this.#pending ?? {};
    if (trigger) this.#moments.push({ atMs: this.#last?.atMs ?? 0, trigger, scene, given, changes: { exit: true } });
    this.#pending = undefined;
  }

  /** Settles what could be told only in hindsight. */
  finish(): void {
    this.#otherWindows.finish(this.#recording.scenes);
    for (const node of nodesOf(this.#recording.scenes)) {
      if (node.itemClues) node.items = itemsFrom(node.itemClues, node.caption);
    }
  }

  #absorb(sighting: Sighting, changes: FieldValues, isFirstLook: boolean): void {
    const { view, nodes } = sighting;
    const { inventory } = this;
    const isNewGame = isFirstLook && this.#recording.scenes.length === 0;
    for (const live of view.scenes) {
      const scene = inventory.absorb(live, changes, isNewGame ? {} : { status: "frozen" });
      if (live.status === "active") scene.isModal ||= sameName(view.modal, live.name);
      if (live.status === "active" && !live.fullscreen) scene.wasUsed = true;
      if (!live.fullscreen) inventory.note(changes, `${scene.name}.shown`, live.status === "active");
    }
    inventory.note(changes, "screen", screenOf(view.scenes));
    this.#otherWindows.absorb(sighting, changes);
    // A menu of the bar opens by itself, but one that stands alone is opened by the game.
    const menus = [...nodes.values()].filter((node) => node.visible && isKind(node, "menu"));
    const menu = menus
      .map(({ name }) => inventory.element(name))
      .find((node) => !isKind(node?.parent, "heading", "menuitem"));
    if (menu || inventory.current.has("menu")) inventory.note(changes, "menu", menu?.name ?? "");
  }

  #watchInput(state: InputState, { nodes, view }: Sighting, action: ClientAction | undefined): void {
    const under = nodes.get(state.under?.toLowerCase() ?? "");
    const hasOnlyMoved = action && !action.trigger && state.buttons.length === 0 && !view.isChanging;
    if (under && state.position && hasOnlyMoved) noticeTransparency(this.inventory, under, state.position);
    const combo = this.inventory.element(state.focus);
    const popUp =
      combo && isKind(combo, "combo") ? nodes.get(rootOf(combo).name.toLowerCase())?.children.at(-1) : undefined;
    if (!combo || popUp?.name !== "_UIFrame") return;
    const scrolls = popUp.children[0]?.children[0]?.visible;
    cluesOf(combo).count = scrolls ? POP_UP.manyItems : Math.round((popUp.height - POP_UP.rim) / POP_UP.lineHeight);
  }

  /** Sorts what changed into what the widgets did by themselves, which it takes out of `changes`, and the rest. */
  #explain(changes: FieldValues, action: ClientAction | undefined, { states }: Sighting): Omit<Moment, "atMs"> {
    const given = { ...action?.given };
    for (const [field, value] of Object.entries(given)) this.inventory.current.set(field, value);
    const move = (field: string) => {
      const value = changes[field];
      if (value !== undefined) given[field] = value;
      return delete changes[field] && value !== undefined;
    };
    const named = action?.obeyed?.toLowerCase().split(/[\s;=:]+/) ?? [];
    for (const field of named.length > 0 ? Object.keys(changes) : []) {
      const element = ownerOf(field).toLowerCase();
      if (named.some((word) => word === element || word.startsWith(`${element}.`))) move(field);
    }
    const combo = action?.combo;
    if (combo) this.#noteItem(combo, changes[`${combo.node.name}.caption`]);
    const bars = [...states.values()]
      .flatMap(({ under }) => this.inventory.element(under) ?? [])
      .filter(({ details }) => details?.scroll);
    const changed =
      combo && move(`${combo.node.name}.caption`) ? combo.node : bars.find(({ name }) => move(`${name}.value`));
    if (changed) return { trigger: { change: changed.name }, scene: rootOf(changed).name, given, changes };
    // Elements also move when the client drags or resizes a window, which the fake follows by itself.
    if (!action?.trigger && Object.keys(changes).every((field) => field.endsWith(".rect")))
      Object.keys(changes).forEach(move);
    return {
      trigger: action?.trigger,
      scene: action?.scene,
      isIncidental: action?.isIncidental || undefined,
      given,
      changes,
    };
  }

  #noteItem({ node, line, steps = 0 }: NonNullable<ClientAction["combo"]>, changedTo: unknown): void {
    const field = `${node.name}.caption`;
    const clues = cluesOf(node);
    const item = String(this.inventory.current.get(field));
    const earlier = this.#moments.findLast(({ given, changes }) => field in given || field in changes);
    const from = String(earlier?.changes[field] ?? earlier?.given[field] ?? node.caption);
    if (line !== undefined) clues.at.push([item, line]);
    else if (changedTo !== undefined) clues.steps.push([from, item, steps]);
    else if (steps < 0) clues.at.push([item, 0]);
    else if (steps > 0 && clues.count && clues.count < POP_UP.manyItems) clues.at.push([item, clues.count - 1]);
  }

  /** Notes a focus that the game has moved. A click, and a dialog that opens or closes, move it by themselves. */
  #noteFocus({ trigger, changes }: Omit<Moment, "atMs">, before: Sighting, after: Sighting): void {
    for (const [window, { focus }] of after.states) {
      const node = this.inventory.element(focus);
      const isByItself =
        !node?.parent || [trigger?.click, trigger?.change].includes(node.name) || isKind(node, "menu", "menubar");
      const wasInMenu = isKind(this.inventory.element(before.states.get(window)?.focus), "menu", "menubar");
      if (!isByItself && !wasInMenu && focus !== before.states.get(window)?.focus) changes.focus = node.name;
    }
  }

  /** A scene that has just frozen was hidden a transition ago, most likely by what the client did then. */
  #backdateHides(changes: FieldValues, sinceMs: number, atMs: number): void {
    for (const [field, value] of Object.entries(changes)) {
      if (!field.endsWith(".shown") || value !== false) continue;
      const recent = this.#triggered.slice(-8).filter(({ moment }) => moment.atMs >= sinceMs - HIDING_MS - 2 * POLL_MS);
      const inScene = recent.findLast(({ moment }) => `${moment.scene}.shown` === field);
      const cause = (inScene ?? recent.findLast((each) => each.sinceMs <= atMs - POLL_MS))?.moment;
      if (!cause || cause.changes === changes) continue;
      cause.changes[field] = value;
      delete changes[field];
    }
  }

  /** If the game shows only what was typed since it last showed a box's text, then it had emptied the box. */
  #noticeClearedTexts(moment: Moment): void {
    if (moment.trigger?.change !== undefined) return;
    const captions = Object.values(moment.changes).filter((value) => typeof value === "string");
    const shows = (text: string) => text !== "" && captions.some((caption) => caption.includes(text));
    for (const field of new Set(
      this.#moments.slice(-50).flatMap(({ given }) => Object.keys(given).filter((each) => each.endsWith(".text"))),
    )) {
      let text = String(this.inventory.current.get(field));
      const earlier = this.#shownTexts.get(field);
      if (earlier && !shows(text) && text.startsWith(earlier.text) && shows(text.slice(earlier.text.length))) {
        text = text.slice(earlier.text.length);
        earlier.moment.changes[field] = "";
        this.inventory.note(moment.given, field, text);
        this.#actions.replaceText(field.slice(0, -".text".length), text);
      }
      if (shows(text)) this.#shownTexts.set(field, { text, moment });
    }
  }
}

/** An input is applied within a few frames of the look before it, unless it takes several polls to play. */
function actedAt(sinceMs: number, seenMs: number): number {
  return Math.min(seenMs, Math.max(sinceMs + POLL_MS / 3, seenMs - 1.5 * POLL_MS));
}

function cluesOf(combo: RecordedNode) {
  combo.itemClues ??= { at: [], steps: [] };
  return combo.itemClues;
}
