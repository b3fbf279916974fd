import { readFileSync } from "node:fs";
import { type FontTable, tableFont } from "../../layout/text/font.ts";
import { packagePath } from "../../platform/package-path.ts";
import type { Typeface } from "../paint/easel.ts";

/** The build writes these files. */
export const BUNDLED_FONT_FILES = {
  face: () => packagePath("dist/assets/NotoSans-Regular.ttf"),
  metrics: () => packagePath("dist/assets/NotoSans-Regular.json"),
  licence: () => packagePath("dist/assets/NotoSans-LICENSE.txt"),
};

/**
 * The folder of ludic's default font: the bundled Noto Sans, baked into a `font.json` and a `font.png` with the
 * code points and the grid that ludic's own copy has. A host reads it like any other font folder.
 */
export const defaultFontFolder = (): string => packagePath("dist/assets/noto-sans");

/** A name of our own, so that an installed Noto Sans of another version is never picked instead. */
export const FONT_FAMILY = "UnderstudySans";

let loaded: Typeface | undefined;

/** The metrics of the Noto Sans that the painter draws with. Reading them does not load the canvas. */
export function bundledFont(): Typeface {
  loaded ??= typefaceFrom(BUNDLED_FONT_FILES.metrics());
  return loaded;
}

/** The bundled Noto Sans, with only the code points that a file of metrics lists. */
export function typefaceFrom(metricsPath: string): Typeface {
  const table: FontTable = JSON.parse(readFileSync(metricsPath, "utf8"));
  let codes: ReadonlySet<number> | undefined;
  return {
    family: FONT_FAMILY,
    advance: tableFont(table).advance,
    covers(codePoint) {
      codes ??= new Set(table.codes);
      return codes.has(codePoint);
    },
  };
}
