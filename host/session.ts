import {
  type Fields,
  type Font,
  HALF_EM_FONT,
  Library,
  type LinePlacer,
  type TemplateProblem,
  type Viewport,
  type Vocabulary,
} from "../layout/index.ts";
import type { Size } from "../layout/shapes.ts";
import type { Dialect } from "../protocol/preview/dialect.ts";
import { Events } from "./events.ts";
import { PendingInput } from "./interaction/input.ts";
import { Memory } from "./interaction/memory.ts";
import type { ParsedJson } from "./json.ts";
import { Catalogue } from "./locale/catalogue.ts";
import { EnglishFile } from "./locale/keyed-entries.ts";
import { KeyedText } from "./locale/keyed-text.ts";
import type { PoEntry } from "./locale/po.ts";
import type { Translator } from "./locale/translator.ts";
import { Pictures } from "./pictures.ts";
import { Quota } from "./quota.ts";
import { Stage } from "./stage.ts";
import { Stages } from "./stages.ts";
import { VersionedMap } from "./versioned-map.ts";

/** Each gives undefined for a file that is not there, and throws for one that is there but unusable. */
export interface HostDisk {
  text(path: string): string | undefined;
  bytes(path: string): Buffer | undefined;
}

export interface PreviewSessionOptions {
  readonly dialect: Dialect;
  /** The tags, the properties and the default sheet. A tag with behaviour is a `HostTag`. */
  readonly vocabulary: Vocabulary;
  readonly lines: LinePlacer;
  readonly disk: HostDisk;
  /** Told of each mistake with its true place, whatever the dialect prints, and each time it is met. */
  readonly onProblem?: (problem: TemplateProblem) => void;
  /** Told of each key of `t()` that the language lacks, each time it is looked up. */
  readonly onMissingKey?: (key: string) => void;
  /** The natural size of a picture that no `image` request has declared. Without it, such a picture has none. */
  readonly pictureSize?: (path: string) => Size | undefined;
  /** When false, every frame starts from nothing. That is slow, and only there to show that the result is the same. */
  readonly caches?: boolean;
}

/** The height at which a design pixel is a screen pixel, unless a scale is given. */
export const DESIGN_HEIGHT = 1080;

/** Everything that a studio has told one host. The requests read and write it. */
export class PreviewSession {
  readonly dialect: Dialect;
  readonly disk: HostDisk;
  readonly caches: boolean;
  readonly onMissingKey: PreviewSessionOptions["onMissingKey"];
  readonly events: Events;
  readonly library: Library;
  readonly pictures: Pictures;
  readonly stages: Stages;
  /** The English texts by key. Only a dialect with keyed text has them. */
  readonly english: EnglishFile | undefined;
  readonly quota = new Quota();
  readonly fileOverrides = new Map<string, string>();
  readonly callTables = new VersionedMap<Fields>();
  readonly input = new PendingInput();
  readonly memory = new Memory();
  viewport: Viewport = { width: 1920, height: DESIGN_HEIGHT, scale: 1 };
  time = 0;
  font: Font = HALF_EM_FONT;
  fontFolder = "";
  translator: Translator | undefined;
  localePath = "";
  /** The JSON of the last `model`, unless the caches are off. */
  lastModel: ParsedJson | undefined;
  ended = false;

  constructor({ dialect, vocabulary, lines, disk, caches = true, ...options }: PreviewSessionOptions) {
    const readFile = (path: string): string | undefined => this.fileOverrides.get(path) ?? disk.text(path);
    const report = (problem: TemplateProblem): void => {
      options.onProblem?.(problem);
      this.events.problem(problem, this.library.lastVisited);
    };
    this.dialect = dialect;
    this.disk = disk;
    this.caches = caches;
    this.onMissingKey = options.onMissingKey;
    this.events = new Events(dialect);
    this.pictures = new Pictures(options.pictureSize);
    this.library = new Library({ vocabulary, readFile, report, uniqueKeys: dialect.uniqueKeys });
    this.stages = new Stages((className) => new Stage(this, { className, lines, caches, report }));
    if (dialect.keyedText) this.english = new EnglishFile(disk.bytes, (message) => report({ message, at: undefined }));
    this.setLocale("", []);
  }

  /** English has the empty path and no entries. */
  setLocale(path: string, entries: readonly PoEntry[]): void {
    this.localePath = path;
    if (this.english) this.translator = new KeyedText(entries, this.english, this.onMissingKey);
    else this.translator = entries.length > 0 ? new Catalogue(entries) : undefined;
  }
}
