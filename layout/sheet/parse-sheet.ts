import { PieceCounter } from "../limits.ts";
import type { Place, Source } from "../source.ts";
import { type Lss, readLss } from "./lss.ts";
import { SheetFile } from "./sheet.ts";

/** All that comes of reading one LSS file, so that it need not be read again while its text stays the same. */
export interface ParsedLss {
  readonly text: string;
  readonly imports: Lss["imports"];
  readonly file: SheetFile;
  readonly pieceCount: number;
  readonly mistakes: readonly { message: string; at: Place }[];
}

export function parseSheet(source: Source): ParsedLss {
  const mistakes: { message: string; at: Place }[] = [];
  const pieces = new PieceCounter();
  const { imports, rules, keyframes } = readLss(source, {
    complain: (message, at) => mistakes.push({ message, at }),
    pieces,
  });
  return { text: source.text, imports, file: new SheetFile(rules, keyframes), mistakes, pieceCount: pieces.total };
}
