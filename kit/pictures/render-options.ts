import { readText } from "../../platform/disk.ts";
import type { DialectName } from "../../protocol/dialect-table.ts";
import type { PaintOptions } from "./paint.ts";

/** An object, or the path of a JSON file that holds one. */
type JsonOption = string | Readonly<Record<string, unknown>>;

export interface RenderOptions extends PaintOptions {
  /** Default: `latest`. */
  readonly dialect?: DialectName | undefined;
  /** Seconds since the component or the scene appeared. Default: 0. */
  readonly time?: number | undefined;
  /** Pixels to a design pixel. Default: for a component, the viewport's height over 1080; for a scene, 1. */
  readonly scale?: number | undefined;
  /** Which scene of a fake game to show. Default: the one that it starts with. */
  readonly scene?: string | undefined;
  /** The names that the template reads. */
  readonly model?: JsonOption | undefined;
  /** How the template's functions answer. */
  readonly calls?: JsonOption | undefined;
  /** A gettext file, or `en` for none. Default: the one `.po` beside the template. */
  readonly locale?: string | undefined;
  /** Further folders of components. */
  readonly components?: readonly string[] | undefined;
  /** A file of ui-preview requests to send before the frame. */
  readonly requests?: string | undefined;
}

/** An option's JSON text, and what to blame if it is wrong: its file, or else the option's name. */
export function jsonText(name: string, option: JsonOption): [origin: string, text: string] {
  return typeof option === "string" ? [option, readText(option)] : [name, JSON.stringify(option)];
}
