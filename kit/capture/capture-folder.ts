import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { appFiles } from "../../client/capture/app-files.ts";
import { type Reaction, readReactions } from "../../engine/reactions/reactions.ts";
import { attempt, readText } from "../../platform/disk.ts";
import { replaceFile } from "../../platform/held-files.ts";
import { learnReactions } from "./learn.ts";
import { mergeJson, mergeReactions } from "./merge-json.ts";
import { mergeTemplate } from "./merge-template.ts";
import { type Recording, readRecording, writeRecording } from "./recording.ts";

const [MANIFEST_FILE, REACTIONS_FILE, RECORDING_FILE] = ["app.json", "reactions.json", "recording.json"];
/** Every capture has this sheet, also one from before captures kept their recording. */
const SIGN_OF_CAPTURE = "captured.lss";
const MAX_NAMES_LISTED = 10;

export interface CaptureReport {
  readonly scenes: number;
  readonly reactions: number;
  /** What the user should know of the places where the fake falls short. */
  readonly warnings: readonly string[];
}

/** The folder that a capture goes into: a new one, or an earlier capture, which the user may have edited. */
export class CaptureFolder {
  readonly #path: string;
  readonly isEarlierCapture: boolean;
  /** The files as the earlier capture wrote them, against which the user's edits show. */
  readonly #base: ReturnType<typeof generate> | undefined;

  /** Whatever would stop the folder from being written is thrown now, before anything is recorded. */
  constructor(path: string) {
    this.#path = path;
    this.isEarlierCapture = this.#attempt(() => {
      const names = existsSync(path) ? readdirSync(path) : [];
      const isCapture =
        names.includes(MANIFEST_FILE) && [SIGN_OF_CAPTURE, RECORDING_FILE].some((name) => names.includes(name));
      if (names.length > 0 && !isCapture)
        throw new Error("it has files; name a new or an empty folder, or an earlier capture");
      return isCapture;
    });
    const earlier = this.readRecording();
    this.#base = earlier && generate(earlier);
    this.#readEdited();
  }

  readRecording(): Recording | undefined {
    return this.#read(RECORDING_FILE, readRecording);
  }

  write(recording: Recording): CaptureReport {
    // A capture that kept no recording has the stock scenes written out, so they must not be asked for as well.
    if (this.isEarlierCapture && !this.#base) for (const scene of recording.scenes) scene.wasUsed = true;
    // The fresh recording is read back from its text, as the earlier one was, so that both lack the same details.
    const text = writeRecording(recording);
    const fresh = generate(readRecording(text));
    const [base, edited] = [this.#base, this.#readEdited()];
    const files = new Map<string, string>();
    for (const [name, generated] of fresh.files) {
      const own = this.#read(name, (each) => each);
      if (own === undefined && !base?.files.has(name)) files.set(name, generated);
      else if (own !== undefined && name.endsWith(".xml"))
        files.set(name, mergeTemplate(base?.files.get(name), own, generated));
    }
    const reactions = edited.reactions
      ? mergeReactions(base?.reactions ?? [], edited.reactions, fresh.reactions)
      : fresh.reactions;
    if (fresh.hasRuns && !isDeepStrictEqual(reactions, edited.reactions))
      files.set(edited.reactionsFile, writeReactions(reactions));
    const manifest = edited.manifest ? mergeJson(base?.manifest, edited.manifest, fresh.manifest) : fresh.manifest;
    if (!isDeepStrictEqual(manifest, edited.manifest))
      files.set(MANIFEST_FILE, `${JSON.stringify(manifest, undefined, 2)}\n`);
    files.set(RECORDING_FILE, text);

    this.#attempt(() => {
      mkdirSync(this.#path, { recursive: true });
      for (const [name, content] of files) {
        const path = join(this.#path, name);
        if (this.#read(name, (each) => each) === content) continue;
        replaceFile(path, content);
      }
    });
    return { scenes: recording.scenes.length, reactions: reactions.length, warnings: fresh.warnings };
  }

  #readEdited() {
    const manifest = this.#read<{ reactions?: unknown }>(MANIFEST_FILE, JSON.parse);
    const reactionsFile = typeof manifest?.reactions === "string" ? manifest.reactions : REACTIONS_FILE;
    return { manifest, reactionsFile, reactions: this.#read(reactionsFile, readReactions) };
  }

  #read<Value>(name: string, parse: (text: string) => Value): Value | undefined {
    const path = join(this.#path, name);
    return this.#attempt(() => (existsSync(path) ? parse(readText(path)) : undefined), `: ${name}`);
  }

  #attempt<Value>(action: () => Value, place = ""): Value {
    return attempt(`capture into ${this.#path}${place}`, action);
  }
}

function generate(recording: Recording) {
  const { reactions, doubts } = learnReactions(recording);
  const { manifest, files, inert } = appFiles(recording);
  const hasRuns = recording.runs.some(({ length }) => length > 0);
  const names = inert.slice(0, MAX_NAMES_LISTED).map(({ name }) => name);
  if (inert.length > names.length) names.push(`and ${inert.length - names.length} more`);
  const plain =
    inert.length > 0
      ? [`Written as plain boxes, as their children are not those of our widgets: ${names.join(", ")}`]
      : [];
  const whole: object = JSON.parse(JSON.stringify({ ...manifest, reactions: hasRuns ? REACTIONS_FILE : undefined }));
  return { manifest: whole, files, reactions, hasRuns, warnings: [...plain, ...doubts] };
}

/** JSON with one effect on a line, which is easier to read and to compare than one field on a line. */
function writeReactions(reactions: readonly Reaction[]): string {
  const inline = (value: object) => JSON.stringify(value, undefined, 1).replace(/\n */g, " ");
  const entries = reactions.map(({ on, when, do: effects }) => {
    const list =
      effects.length > 0 ? `[\n${effects.map((effect) => `        ${inline(effect)}`).join(",\n")}\n      ]` : "[]";
    const fields = [`"on": ${inline(on)}`, ...(when ? [`"when": ${inline(when)}`] : []), `"do": ${list}`];
    return `    {\n${fields.map((field) => `      ${field}`).join(",\n")}\n    }`;
  });
  return `{\n  "reactions": [\n${entries.join(",\n")}\n  ]\n}\n`;
}
