import {
  type Conditions,
  type Element,
  LimitExceeded,
  Screen,
  type ScreenHooks,
  type StyleRule,
  type TemplateProblem,
} from "../layout/index.ts";
import { DrawWriter } from "../protocol/preview/write-draw.ts";
import { Refusal } from "../protocol/refusal.ts";
import { DrawList } from "../render/draw-list.ts";
import type { Area, DrawOp, Ink } from "../render/draw-op.ts";
import { correctSelect } from "./controls/select.ts";
import { extendControl } from "./controls/table.ts";
import { placeAnchored } from "./interaction/anchors.ts";
import type { FrameInput } from "./interaction/input.ts";
import { handleKeys } from "./interaction/keys.ts";
import { handleHold, handlePointer } from "./interaction/pointer.ts";
import { handleScrolling, restoreOffsets, type ScrolledBox } from "./interaction/scroll.ts";
import { isPopover, type Survey, surveyOf } from "./interaction/survey.ts";
import { tooltipFor } from "./interaction/tooltip.ts";
import { Turn } from "./interaction/turn.ts";
import type { Session } from "./session.ts";

/** One class as the root of frames: its screen, and the last frame it had. */
export class Stage {
  readonly screen: Screen;
  ops: readonly DrawOp[] = [];
  /** The keys that the last frame drew as hovered. */
  private hovered: readonly string[] = [];
  private painter: { readonly list: DrawList; readonly writer: DrawWriter } | undefined;
  private lines = "";
  private counted: { readonly of: number; readonly count: number } | undefined;
  private survey: { readonly of: number; readonly found: Survey } | undefined;
  private scrolled: ReadonlyMap<Element, ScrolledBox> = new Map();
  private missingCells: TemplateProblem[] = [];
  private shownByControls = "";
  /** True when the last frame had no input and did nothing, so that another like it would draw the same. */
  private settled = false;

  constructor(
    private readonly session: Session,
    className: string,
  ) {
    const { library, lines, dialect, caches, events } = session;
    const hooks: ScreenHooks = {
      extend: (element, writtenChildren) => extendControl(element, session, writtenChildren),
      call: (owner, name, args, acting) => session.call(owner, name, args, acting),
      set: (owner, name, value) => {
        events.set(owner, name, value);
        return false;
      },
      emit: (name) => events.emit(name),
      translate: (text) => session.catalogue?.translate(text) ?? text,
    };
    this.screen = new Screen({ library, className, lines, hooks, rootFills: dialect.rootFills, caches });
  }

  /** Hover is as the last frame drew it; the other states are the present ones, a frame ahead of the picture. */
  rulesFor(element: Element): StyleRule[] {
    return this.screen.rulesFor(element, this.session.viewport, this.session.memory.states(this.hovered));
  }

  /** Those that a style hides count too, since they take the same memory. */
  get elementCount(): number {
    const count = ({ built, dropped }: Element): number =>
      built.reduce((sum, child) => sum + count(child), 1 + dropped.length);
    if (this.counted?.of !== this.screen.shapeVersion)
      this.counted = { of: this.screen.shapeVersion, count: count(this.screen.root) };
    return this.counted.count;
  }

  /** Says that something has changed which the screen itself cannot see. */
  unsettle(): void {
    this.settled = false;
  }

  /** Runs one frame, and gives its draw lines. */
  frame(input: FrameInput): string {
    const conditions = this.conditions();
    if (!this.settled || !input.quiet || this.screen.isOutdated(conditions)) this.run(conditions, input);
    else this.sayMissingCells();
    return this.lines;
  }

  /** A frame is built from what the last one left, before its own input is looked at. */
  private conditions(): Conditions {
    const { memory, viewport, font, time } = this.session;
    if (this.shownByControls !== memory.shownByControls) this.screen.invalidate();
    this.shownByControls = memory.shownByControls;
    this.hovered = memory.hovered;
    return { viewport, font, time, states: memory.states() };
  }

  private run(conditions: Conditions, input: FrameInput): void {
    const { screen } = this;
    const { memory, events, report } = this.session;
    this.settled = false;
    screen.update(conditions);
    if (this.survey?.of !== screen.shapeVersion)
      this.survey = { of: screen.shapeVersion, found: surveyOf(screen.root) };
    const turn = new Turn({ ...conditions, screen, survey: this.survey.found, input, memory, events, report });
    try {
      this.draw(this.interact(turn));
    } catch (error) {
      if (!(error instanceof LimitExceeded || error instanceof Refusal)) throw error;
      report({ message: error.message, at: undefined });
      this.ops = [];
      this.lines = "";
      this.painter = undefined;
    }
    screen.runMounts();
    for (const { element, name, event } of turn.queue) if (element.enabled) screen.fire(element, name, event);
    this.settled = input.quiet && turn.queue.length === 0 && !memory.tooltip;
  }

  /** Gives the tooltip, if one is due. */
  private interact(turn: Turn): Element | undefined {
    const { memory, survey } = turn.frame;
    const { focus, listening } = memory;
    this.scrolled = restoreOffsets(turn);
    placeAnchored(turn);
    for (const select of survey.selects) correctSelect(select, turn);
    handleScrolling(turn, this.scrolled);
    handlePointer(turn);
    handleKeys(turn, listening !== undefined);
    handleHold(turn);
    return tooltipFor(turn, focus, this.session.translate);
  }

  private draw(tooltip: Element | undefined): void {
    const { session, screen } = this;
    if (!this.painter || !session.caches)
      this.painter = { list: this.newDrawList(), writer: new DrawWriter(session.dialect.writeReal) };
    this.missingCells = [];
    const { list, writer } = this.painter;
    this.ops = list.draw(tooltip ? [screen.root, tooltip] : [screen.root], session.font);
    this.lines = writer.write(this.ops);
    this.sayMissingCells();
  }

  private newDrawList(): DrawList {
    const { pictures } = this.session;
    return new DrawList({
      isDeferred: (element) => this.survey?.found.modal !== undefined && isPopover(element),
      naturalSize: (source) => pictures.naturalSize(source),
      picture: (source, area, ink, element) => this.pictureOp(source, area, ink, element),
      addScrollBar: (element, opacity, ops) => {
        const box = this.scrolled.get(element);
        box?.bar?.draw(ops, box.offset, opacity);
      },
    });
  }

  private pictureOp(source: string, area: Area, ink: Ink, element: Element): DrawOp | undefined {
    const op = this.session.pictures.opFor(source, area, ink);
    if (!op) this.missingCells.push({ message: `${source}: the atlas has no such picture`, at: element.template?.at });
    return op;
  }

  private sayMissingCells(): void {
    const { dialect, events, report } = this.session;
    for (const problem of this.missingCells) {
      if (dialect.repeatsMissingCell) events.unplacedError(problem.message);
      else report(problem);
    }
  }
}
