import { posix, win32 } from "node:path";
import { didYouMean } from "../../../protocol/nearest.ts";
import { textOfWord } from "../../../protocol/preview/words.ts";
import type { PreviewRule, StudioRule } from "./rule.ts";
import { importsOf } from "./sheets.ts";
import type { Exchange, Story } from "./story.ts";

function adviceOn(unread: string, wanted: readonly string[]): string {
  const namesake = wanted.find((path) => posix.basename(path) === win32.basename(unread));
  if (namesake) return `; paths must match byte for byte, and the host looks for ${namesake}`;
  return didYouMean(unread, wanted) || "; only an @import or a later locale reads one";
}

export const unreadFile: StudioRule = {
  name: "unread-file",
  finds: "A `file` that no `@import` and no later `locale` reads, with the path that the host looks for",
  watch(report) {
    const sent = new Set<string>();
    /** The paths that an import or a `locale` has named. */
    const wanted = new Set<string>();
    const watchHost = ({ sheets }: Story) => {
      let locale: { path: string; text: string } | undefined;
      return {
        exchange({ name, subject }: Exchange) {
          if (name === "file") sent.add(subject);
          if (name !== "locale") return;
          locale = { path: subject, text: sheets.textAt(subject) };
          wanted.add(subject);
        },
        finish() {
          if (!locale || (sheets.overrides.get(locale.path) ?? locale.text) === locale.text) return;
          report(`file ${locale.path} came after the locale that read it, and changed nothing; send locale again`);
        },
      };
    };
    const imports: ReadonlyMap<string, unknown>[] = [];
    return {
      watchHost(story) {
        imports.push(story.sheets.importersOf);
        return watchHost(story);
      },
      finish() {
        for (const imported of imports.splice(0)) for (const path of imported.keys()) wanted.add(path);
        const unsent = [...wanted].filter((path) => !sent.has(path));
        for (const path of sent) if (!wanted.has(path)) report(`nothing read file ${path}${adviceOn(path, unsent)}`);
        sent.clear();
        wanted.clear();
      },
    };
  },
};

/** The dialects put the path in different fields. */
function unreadablePaths({ events }: Exchange): string[] {
  return events.flatMap((event) => {
    if (event.kind !== "err" || !event.message.endsWith("cannot read it")) return [];
    return event.message.replace(/(: )?cannot read it$/, "") || event.file;
  });
}

export const importWithoutPaths: PreviewRule = {
  name: "import-without-paths",
  finds: "An `@import` failed, and its `load` lacks the paths that say where to look. The real host uses the second",
  watch(report) {
    const failures = new Map<string, string>();
    // A `file` may still come, until the class is drawn.
    const conclude = (): void => {
      for (const message of failures.values()) report(message);
      failures.clear();
    };
    return {
      exchange(exchange) {
        const { name, subject, words } = exchange;
        if (name === "file") failures.delete(subject);
        if (name === "frame") conclude();
        if (name !== "load" || words.length > 4) return;
        const hasFolder = textOfWord(words[3]).includes("/");
        if (words.length > 3 && !hasFolder) return;
        const besideNothing = importsOf(textOfWord(words[2]), "");
        const besideFolder = importsOf(textOfWord(words[2]), hasFolder ? textOfWord(words[3]) : "folder/");
        const lacking = hasFolder ? "no lss path" : "no paths";
        for (const path of unreadablePaths(exchange)) {
          if (!besideNothing.includes(path) || besideFolder.includes(path)) continue;
          failures.set(
            path,
            `load ${subject} gave ${lacking}, so its @import of ${path} was not found; give both paths`,
          );
        }
      },
      finish: conclude,
    };
  },
};

export const staleImport: PreviewRule = {
  name: "stale-import",
  finds:
    "`file` changed a sheet that an imported sheet imports, and that one was not sent again. The real host keeps its old rules",
  watch(report, { sheets }) {
    /** Each sheet that a real host would have kept, with the changed one that it leads to. */
    const stale = new Map<string, string>();
    const resent = new Set<string>();
    return {
      exchange({ name, subject, words }) {
        if (name === "file") {
          resent.add(subject);
          const above = new Set(sheets.importersOf.get(subject));
          if (above.size === 0 || sheets.textAt(subject) === textOfWord(words[1])) return;
          for (const importer of above) {
            stale.set(importer, subject);
            for (const next of sheets.importersOf.get(importer) ?? []) above.add(next);
          }
        }
        if (name === "frame") {
          for (const [importer, changed] of stale) {
            if (resent.has(importer)) continue;
            report(`after file ${changed}, the real host keeps the old rules in ${importer}; send that file again too`);
          }
          stale.clear();
        }
        if (name === "frame" || (name === "load" && stale.size === 0)) resent.clear();
      },
    };
  },
};
