import { type Fields, f32, isFields, Source } from "../../layout/index.ts";
import { Refusal } from "../../protocol/refusal.ts";
import type { Arguments } from "../arguments.ts";
import type { ParsedJson } from "../json.ts";
import { parsedBytes, type Quota, textBytes } from "../quota.ts";
import { capitalisedTags } from "../vocabulary.ts";
import type { Handler } from "./handler.ts";

export const load: Handler = ({ library, events, dialect, quota }, args) => {
  const name = args.text(0);
  const xml = new Source(args.count > 3 ? args.text(3) : `${name}.xml`, args.text(1));
  const lss = new Source((args.count > 4 ? args.text(4) : `${name}.lss`) || xml.file, args.text(2));
  const used = [...capitalisedTags(xml.text)];
  quota.claim("load", name, parsedBytes(args.line), used);
  events.forgetErrors();
  for (const placeholder of used) library.declare(placeholder);
  library.load(name, { xml, lss, importsBeside: { xml, lss }[dialect.importsBeside].file });
};

function claimedObject(json: ParsedJson | undefined, args: Arguments, quota: Quota): Fields {
  const value = json?.root.value ?? null;
  if (!isFields(value)) throw new Refusal(`${args.request}: the story's value must be a JSON object`);
  quota.claim(args.request, args.text(0), parsedBytes(args.line));
  return value;
}

export const model: Handler = (session, args) => {
  const { library, quota, lastModel } = session;
  const name = args.text(0);
  const json = args.json(1, library.modelOf(name), lastModel);
  library.setModel(name, claimedObject(json, args, quota));
  if (session.caches) session.lastModel = json;
};

export const calls: Handler = ({ callTables, quota }, args) => {
  callTables.set(args.text(0), claimedObject(args.json(1), args, quota));
};

export const show: Handler = ({ library, stages }, args) => {
  const name = args.text(0);
  if (!library.has(name)) throw new Refusal(`show ${name}: load it first`);
  stages.shownName = name;
};

export const native: Handler = ({ library, quota }, args) => {
  const size = args.count > 2 ? { width: f32(args.number(1)), height: f32(args.number(2)) } : undefined;
  quota.claim("native", args.text(0), textBytes(args.line));
  library.declareNative(args.text(0), size);
};

export const reset: Handler = ({ stages, memory }) => {
  stages.shown?.screen.reset();
  memory.forced.clear();
};
