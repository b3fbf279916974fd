import { readFileSync } from "node:fs";
import { type Font, type FontTable, tableFont } from "../../layout/text/font.ts";
import { packagePath } from "../../platform/package-path.ts";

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

interface BundledFont extends Font {
  /** Whether the font has a glyph of its own for a code point. */
  covers(codePoint: number): boolean;
}

let loaded: BundledFont | undefined;

/** The metrics of the Noto Sans that the painter draws with. Reading them does not load the canvas. */
export function bundledFont(): BundledFont {
  loaded ??= readBundledFont();
  return loaded;
}

function readBundledFont(): BundledFont {
  const table: FontTable = JSON.parse(readFileSync(BUNDLED_FONT_FILES.metrics(), "utf8"));
  let codes: ReadonlySet<number> | undefined;
  return {
    ...tableFont(table),
    covers(codePoint) {
      codes ??= new Set(table.codes);
      return codes.has(codePoint);
    },
  };
}
