import {
  type Element,
  type Fields,
  type Font,
  HALF_EM_FONT,
  Library,
  type LinePlacer,
  plainText,
  type ReadFile,
  type TemplateProblem,
  type Value,
  type Viewport,
} from "../layout/index.ts";
import type { DialectName } from "../protocol/dialect-table.ts";
import { DEFAULT_DIALECT } from "../protocol/dialect-table.ts";
import type { NaturalSize } from "../render/picture-ops.ts";
import { answerFrom } from "./answers.ts";
import { type Dialect, dialectNamed } from "./dialect.ts";
import { Events } from "./events.ts";
import { PendingInput } from "./interaction/input.ts";
import { Memory } from "./interaction/memory.ts";
import type { Catalogue } from "./locale/catalogue.ts";
import { Pictures } from "./pictures.ts";
import { Quota } from "./quota.ts";
import type { Stage } from "./stage.ts";
import { LUDIC_VOCABULARY } from "./vocabulary.ts";

/** Each gives undefined for a file that is not there, and throws for one that is there but unusable. */
export interface HostDisk {
  text(path: string): string | undefined;
  bytes(path: string): Buffer | undefined;
}

export interface HostOptions {
  /** `spec` by default. */
  readonly dialect?: DialectName;
  readonly lines: LinePlacer;
  readonly disk: HostDisk;
  /** Told of each mistake with its true place, whatever the dialect prints, and each time it is met. */
  readonly onProblem?: (problem: TemplateProblem) => void;
  /** The natural size of a picture that no `image` request has declared. Without it, such a picture has none. */
  readonly pictureSize?: (path: string) => NaturalSize | undefined;
  /** Off, every frame starts from nothing. That is slow, and only there to show that the result is the same. */
  readonly caches?: boolean;
}

/** The height at which a design pixel is a screen pixel, unless a scale is given. */
export const DESIGN_HEIGHT = 1080;

/** Of the classes that are no longer shown, together. */
const MAX_HIDDEN_ELEMENTS = 50_000;
/** What a screen counts for besides its elements, so that no more than a thousand are kept. */
const ELEMENTS_PER_SCREEN = 50;

/** Everything that a studio has told one host. The requests read and write it. */
export class Session {
  readonly dialect: Dialect;
  readonly lines: LinePlacer;
  readonly caches: boolean;
  readonly disk: HostDisk;
  readonly quota = new Quota();
  readonly events: Events;
  readonly library: Library;
  readonly fileOverrides = new Map<string, string>();
  readonly callTables = new Map<string, Fields>();
  readonly pictures: Pictures;
  readonly input = new PendingInput();
  readonly memory = new Memory();
  /** By class name, in the order of their first frames. */
  readonly stages = new Map<string, Stage>();
  lastStage: Stage | undefined;
  shown: string | undefined;
  viewport: Viewport = { width: 1920, height: DESIGN_HEIGHT, scale: 1 };
  time = 0;
  font: Font = HALF_EM_FONT;
  fontFolder = "";
  catalogue: Catalogue | undefined;
  localePath = "";
  ended = false;

  constructor(private readonly options: HostOptions) {
    this.dialect = dialectNamed(options.dialect ?? DEFAULT_DIALECT);
    this.lines = options.lines;
    this.caches = options.caches ?? true;
    this.disk = options.disk;
    this.pictures = new Pictures(options.pictureSize);
    this.events = new Events(this.dialect);
    const { readFile, report } = this;
    this.library = new Library({ vocabulary: LUDIC_VOCABULARY, readFile, report, uniqueKeys: this.dialect.uniqueKeys });
  }

  readonly readFile: ReadFile = (path) => this.fileOverrides.get(path) ?? this.disk.text(path);

  readonly report = (problem: TemplateProblem): void => {
    this.options.onProblem?.(problem);
    this.events.problem(problem, this.library.lastVisited);
  };

  readonly translate = (element: Element, text: string): string =>
    element.translates ? (this.catalogue?.translate(text) ?? text) : text;

  /** An action's call is an event and never a miss; a call made while building is the reverse. */
  call(className: string, name: string, args: readonly Value[], acting: boolean): Value {
    if (acting) this.events.call(className, name, args);
    let answer = answerFrom(this.callTables.get(className), name, args);
    if (answer === undefined && name === "t") answer = this.catalogue?.keyed(plainText(args[0]), args.slice(1));
    if (answer === undefined && !acting) this.events.miss(className, name);
    return answer ?? null;
  }

  /** Forgets the screens of classes that are no longer shown, the earliest first, until the rest are within the limit. */
  forgetOldStages(): void {
    if (this.stages.get(this.shown ?? "") === this.lastStage && this.lastStage) return;
    let kept = 0;
    for (const [name, stage] of [...this.stages].reverse()) {
      if (name === this.shown) continue;
      kept += stage.elementCount + ELEMENTS_PER_SCREEN;
      if (kept > MAX_HIDDEN_ELEMENTS) this.stages.delete(name);
    }
  }

  /** Makes every screen build again at its next frame. */
  invalidate(): void {
    for (const { screen } of this.stages.values()) screen.invalidate();
  }
}
