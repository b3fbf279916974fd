import { f32, isList, plainText } from "../../layout/index.ts";
import { quote } from "../../protocol/preview/write-words.ts";
import { messageOf, Refusal } from "../../protocol/refusal.ts";
import { readFontFile } from "../font-file.ts";
import { readPo } from "../locale/po.ts";
import { parsedBytes, textBytes } from "../quota.ts";
import { DESIGN_HEIGHT } from "../session.ts";
import type { Handler } from "./handler.ts";

/** Runs a step that reads a file. If the file is there but unusable, the refusal says why. */
async function withCause<Result>(refusal: string, read: () => Promise<Result | undefined>): Promise<Result> {
  const result = await read().catch((cause: unknown) => {
    throw new Refusal(`${refusal}: ${messageOf(cause)}`, { cause });
  });
  if (result === undefined) throw new Refusal(refusal);
  return result;
}

export const hello: Handler = ({ fontFolder, localePath }) => ({
  terminal: `ok ui-preview 1 ${quote(fontFolder)} ${quote(localePath)}`,
});

export const font: Handler = async (session, args): Promise<undefined> => {
  const folder = args.text(0);
  session.font = await withCause(`font ${folder}: no font.json with "adv" there`, async () =>
    readFontFile(session.disk.text(`${folder}/font.json`) ?? "", session.dialect),
  );
  session.fontFolder = folder;
};

export const viewport: Handler = (session, args) => {
  const [width, height, scale] = [f32(args.number(0)), f32(args.number(1)), args.count > 2 ? f32(args.number(2)) : 0];
  if (width <= 0 || height <= 0) throw new Refusal("viewport: a width and a height above 0");
  session.viewport = { width, height, scale: scale > 0 ? scale : f32(height / DESIGN_HEIGHT) };
};

export const locale: Handler = async (session, args): Promise<undefined> => {
  const path = args.text(0);
  const read = async () => {
    const po = session.fileOverrides.get(path) ?? session.disk.bytes(path);
    return po === undefined ? undefined : readPo(po);
  };
  if (path === "" || path === "en") session.setLocale("", []);
  else session.setLocale(path, await withCause(`locale ${path}: cannot read it`, read));
};

export const file: Handler = ({ quota, fileOverrides, library }, args) => {
  const [path, text] = [args.text(0), args.text(1)];
  quota.claim("file", path, textBytes(args.line));
  fileOverrides.set(path, text);
  library.filesChanged();
};

export const atlas: Handler = ({ quota, pictures }, args) => {
  const [prefix, name, names] = [args.text(0), args.text(1), args.json(4)?.root.value ?? null];
  const cells = new Map(isList(names) ? names.map((cellName, cell) => [plainText(cellName), cell]) : []);
  const grid = { columns: Math.max(args.integer(2), 1), rows: Math.max(args.integer(3), 1) };
  quota.claim("atlas", prefix, parsedBytes(args.line));
  pictures.declareAtlas(prefix, { name, ...grid, cells });
};

export const image: Handler = ({ quota, pictures }, args) => {
  const size = { width: f32(args.number(1)), height: f32(args.number(2)) };
  quota.claim("image", args.text(0), textBytes(args.line));
  pictures.sizes.set(args.text(0), size);
};

export const quit: Handler = (session) => {
  session.ended = true;
};
