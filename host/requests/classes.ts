import { type Fields, f32, isFields, Source } from "../../layout/index.ts";
import { Refusal } from "../../protocol/refusal.ts";
import type { Arguments } from "../arguments.ts";
import { parsedBytes, type Quota, textBytes } from "../quota.ts";
import { capitalisedTags } from "../vocabulary.ts";
import type { Request } from "./request.ts";

const load: Request = {
  name: "load",
  usage: "<Name> <xml> <lss> [<xml path> [<lss path>]]",
  needs: 3,
  summary: "Registers a class, or replaces its template and styles in place",
  run({ library, events, dialect, quota }, args) {
    const name = args.text(0);
    const xml = new Source(args.count > 3 ? args.text(3) : `${name}.xml`, args.text(1));
    const lss = new Source((args.count > 4 ? args.text(4) : `${name}.lss`) || xml.file, args.text(2));
    const used = [...capitalisedTags(xml.text)];
    quota.claim("load", name, parsedBytes(args.line), used);
    events.forgetErrors();
    for (const placeholder of used) library.declare(placeholder);
    library.load(name, { xml, lss, importsBeside: { xml, lss }[dialect.importsBeside].file });
  },
};

function objectIn(args: Arguments, request: string, quota: Quota): Fields {
  const value = args.json(1);
  if (!isFields(value)) throw new Refusal(`${request}: the story's value must be a JSON object`);
  quota.claim(request, args.text(0), parsedBytes(args.line));
  return value;
}

const model: Request = {
  name: "model",
  usage: "<Name> <json object>",
  needs: 2,
  summary: "Replaces the names that a class's template reads",
  run({ library, quota }, args) {
    library.setModel(args.text(0), objectIn(args, "model", quota));
  },
};

const calls: Request = {
  name: "calls",
  usage: "<Name> <json object>",
  needs: 2,
  summary: "Replaces the table that a class's functions are answered from",
  run(session, args) {
    session.callTables.set(args.text(0), objectIn(args, "calls", session.quota));
    session.invalidate();
  },
};

const show: Request = {
  name: "show",
  usage: "<Name>",
  needs: 1,
  summary: "Names the class that frames show",
  run(session, args) {
    const name = args.text(0);
    if (!session.library.has(name)) throw new Refusal(`show ${name}: load it first`);
    session.shown = name;
  },
};

const native: Request = {
  name: "native",
  usage: "<tag> [<w> <h>]",
  needs: 1,
  summary: "Makes a tag an element that the game draws itself",
  run({ library, quota }, args) {
    const size = args.count > 2 ? { width: f32(args.number(1)), height: f32(args.number(2)) } : undefined;
    quota.claim("native", args.text(0), textBytes(args.line));
    library.declareNative(args.text(0), size);
  },
};

const reset: Request = {
  name: "reset",
  usage: "",
  needs: 0,
  summary: "Forgets what the shown class's actions have `set`, and every `hold`",
  run({ stages, shown, memory }) {
    if (shown !== undefined) stages.get(shown)?.screen.reset();
    memory.forced.clear();
  },
};

export const CLASS_REQUESTS = [load, model, calls, show, native, reset];
