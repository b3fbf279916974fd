import { posix, win32 } from "node:path";
import { didYouMean } from "../../../protocol/nearest.ts";
import { textOfWord } from "../../../protocol/preview/words.ts";
import type { Exchange } from "./host-state.ts";
import type { HostRule, StudioRule } from "./rule.ts";
import { importsOf, type Sheets } from "./sheets.ts";

export const unreadFile: StudioRule = {
  name: "unread-file",
  finds:
    "No `@import` and no later `locale` reads a `file`. Copies of the disk's files and languages not chosen are let off",
  watch(report) {
    const hosts: Sheets[] = [];
    const locales = new Set<string>();
    return {
      watchHost({ sheets }) {
        hosts.push(sheets);
        let locale: { path: string; text: string } | undefined;
        return {
          exchange({ name, subject }) {
            if (name !== "locale") return;
            locale = { path: subject, text: sheets.textAt(subject) };
            locales.add(subject);
          },
          finish() {
            if (!locale || (sheets.overrides.get(locale.path) ?? locale.text) === locale.text) return;
            report(`file ${locale.path} came after the locale that read it, and changed nothing; send locale again`);
          },
        };
      },
      finish() {
        const wanted = new Set([...locales, ...hosts.flatMap(({ importersOf }) => [...importersOf.keys()])]);
        const sent = new Set(hosts.flatMap(({ overrides }) => [...overrides.keys()]));
        const unsent = [...wanted].filter((path) => !sent.has(path));
        const namesakes = new Map(unsent.map((path) => [posix.basename(path), path]));
        const hasLanguage = [...locales].some((path) => sent.has(path));
        for (const sheets of hosts.splice(0)) {
          for (const [path, text] of sheets.overrides) {
            if (wanted.has(path)) continue;
            const namesake = namesakes.get(win32.basename(path));
            if (!namesake && ((hasLanguage && path.endsWith(".po")) || sheets.onDisk(path) === text)) continue;
            const advice = namesake
              ? `; paths must match byte for byte, and the host looks for ${namesake}`
              : didYouMean(path, unsent) ||
                `; ${path.endsWith(".xml") ? "send a template with load" : "only an @import or a later locale reads one"}`;
            report(`nothing read file ${path}${advice}`);
          }
        }
        locales.clear();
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

export const importWithoutPaths: HostRule = {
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

export const staleImport: HostRule = {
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
