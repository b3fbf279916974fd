import type { CompileCache, Font, LinePlacer } from "../../layout/index.ts";
import type { Size } from "../../layout/shapes.ts";
import type { Raster } from "../../render/raster.ts";
import type { LogSink } from "./log.ts";

/** The files of a fake game. Paths are relative to its folder, with `/` between their parts. */
export interface AppFolder {
  /** The files, sorted, down to a few folders deep. */
  list(): readonly string[];
  has(path: string): boolean;
  /** Drops whatever it remembers of the files, which are about to be read again. */
  forget(): void;
  /** Throws an error that says why it cannot. */
  readText(path: string): string;
  /** Undefined if the file is no picture. */
  pictureSize(path: string): Size | undefined;
}

/** The files that requests name, relative to the folder of the two files. Each throws a `Refusal` that says why not. */
export interface WorkingFiles {
  readText(path: string): string;
  write(path: string, bytes: Uint8Array): void;
}

/** All that the engine needs of the world outside it. */
export interface Adapters {
  readonly app: AppFolder;
  readonly files: WorkingFiles;
  readonly font: Font;
  readonly lines: LinePlacer;
  /** What the other engines of the process have compiled. */
  readonly compiled?: CompileCache | undefined;
  readonly raster: Raster;
  /** Saves the picture that F12 takes, and returns its path. Without this, the key takes none. */
  readonly keepScreenshot?: ((png: Uint8Array) => string) | undefined;
  /** The processor time that the process has used. Without this, one request may run for any length of time. */
  readonly cpuMs?: (() => number) | undefined;
  readonly log?: LogSink | undefined;
}
