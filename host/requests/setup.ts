import { f32, isList, plainText } from "../../layout/index.ts";
import { quote } from "../../protocol/preview/write-words.ts";
import { Refusal } from "../../protocol/refusal.ts";
import { readFontFile } from "../font-file.ts";
import { Catalogue } from "../locale/catalogue.ts";
import { readPo } from "../locale/po.ts";
import { parsedBytes, textBytes } from "../quota.ts";
import { DESIGN_HEIGHT } from "../session.ts";
import { type Request, withCause } from "./request.ts";

const hello: Request = {
  name: "hello",
  usage: "",
  needs: 0,
  summary: "Answers with the protocol's version, the font folder and the locale",
  run: ({ fontFolder, localePath }) => ({ terminal: `ok ui-preview 1 ${quote(fontFolder)} ${quote(localePath)}` }),
};

const font: Request = {
  name: "font",
  usage: "<dir>",
  needs: 1,
  summary: "Measures text with the folder's `font.json`, read from the disk",
  async run(session, args) {
    const folder = args.text(0);
    session.font = await withCause(`font ${folder}: no font.json with "adv" there`, () =>
      readFontFile(session.disk.text(`${folder}/font.json`) ?? "", session.dialect),
    );
    session.fontFolder = folder;
  },
};

const viewport: Request = {
  name: "viewport",
  usage: "<w> <h> [<scale>]",
  needs: 2,
  summary: "Sets the frame's size in screen pixels; the scale is `h / 1080` unless given",
  run(session, args) {
    const [width, height, scale] = [f32(args.number(0)), f32(args.number(1)), args.count > 2 ? f32(args.number(2)) : 0];
    if (width <= 0 || height <= 0) throw new Refusal("viewport: a width and a height above 0");
    session.viewport = { width, height, scale: scale > 0 ? scale : f32(height / DESIGN_HEIGHT) };
  },
};

const locale: Request = {
  name: "locale",
  usage: "<po path>",
  needs: 1,
  summary: 'Reads a gettext file at once and translates with it; `""` or `en` is English',
  async run(session, args) {
    const path = args.text(0);
    const english = path === "" || path === "en";
    const read = async (): Promise<Catalogue | undefined> => {
      const file = session.fileOverrides.get(path) ?? session.disk.bytes(path);
      return file === undefined ? undefined : new Catalogue(await readPo(file));
    };
    session.catalogue = english ? undefined : await withCause(`locale ${path}: cannot read it`, read);
    session.localePath = english ? "" : path;
    session.invalidate();
  },
};

const file: Request = {
  name: "file",
  usage: "<path> <text>",
  needs: 2,
  summary: "Stands in for a file on the disk, for imports and `locale`",
  run(session, args) {
    const [path, text] = [args.text(0), args.text(1)];
    session.quota.claim("file", path, textBytes(args.line));
    session.fileOverrides.set(path, text);
    session.library.filesChanged();
  },
};

const atlas: Request = {
  name: "atlas",
  usage: "<prefix> <name> <cols> <rows> [<names as a JSON list>]",
  needs: 4,
  summary: 'Makes `src="prefix:cell"` a cell of a grid of pictures',
  run(session, args) {
    const names = args.json(4);
    const cells = new Map(isList(names) ? names.map((name, cell) => [plainText(name), cell]) : []);
    const grid = { columns: Math.max(args.integer(2), 1), rows: Math.max(args.integer(3), 1) };
    const [prefix, name] = [args.text(0), args.text(1)];
    session.quota.claim("atlas", prefix, parsedBytes(args.line));
    session.pictures.atlases.set(prefix, { name, ...grid, cells });
    session.lastStage?.unsettle();
  },
};

const image: Request = {
  name: "image",
  usage: "<path> <w> <h>",
  needs: 3,
  summary: "Gives a picture its natural size, for `object-fit`",
  run(session, args) {
    const size = { width: f32(args.number(1)), height: f32(args.number(2)) };
    session.quota.claim("image", args.text(0), textBytes(args.line));
    session.pictures.sizes.set(args.text(0), size);
    session.lastStage?.unsettle();
  },
};

const quit: Request = {
  name: "quit",
  usage: "",
  needs: 0,
  summary: "Ends the process after `ok`",
  run(session) {
    session.ended = true;
  },
};

export const SETUP_REQUESTS = [hello, font, viewport, locale, file, atlas, image, quit];
