import { nearest } from "../../../protocol/nearest.ts";
import type { RobotRule } from "./rule.ts";

const MAX_NAMES = 100_000;

const withoutDigits = (name: string): string => name.toLowerCase().replace(/\d+/g, "");

/** The name in a line of `ui.tree`, `ui.element` or `ui.hittest`. */
const NAMED_IN_ANSWER = /^ *UI: (.+?) \[\w+\] |^(?:name|hit): (.+)$/;

/** A client that takes a name or a caption, as `drive` does, tries each as a name too. */
const CAPTION_IN_TREE = / caption="(.+)"$/;

export const misspeltElement: RobotRule = {
  name: "misspelt-element",
  finds:
    "No element has a name that was asked for, but one nearly has. `Row3` beside `Row2` is taken for a test of absence, " +
    "and the finding is withdrawn if the name turns up later, as an element's or as a caption",
  watch(report, game) {
    /** The names that answers have shown, by their lower case. A client may be waiting for one of these to go. */
    const seen = new Map<string, string>();
    const captions = new Set<string>();
    const doubted = new Map<string, () => void>();
    const see = (name: string): void => {
      if (seen.size < MAX_NAMES) seen.set(name.toLowerCase(), name);
      doubted.get(name.toLowerCase())?.();
    };
    return {
      hear(answer) {
        if (answer.type !== "answer" || !answer.command.startsWith("ui.")) return;
        if (answer.status === "OK") {
          for (const line of answer.body) {
            const [, inTree, alone] = NAMED_IN_ANSWER.exec(line) ?? [];
            if (inTree ?? alone) see(inTree ?? alone ?? "");
            const caption = inTree && CAPTION_IN_TREE.exec(line)?.[1]?.replace("&", "").toLowerCase();
            if (!caption) continue;
            if (captions.size < MAX_NAMES) captions.add(caption);
            doubted.get(caption)?.();
          }
          return;
        }
        const [, name] = /^element not found: (.+)$/.exec(answer.message) ?? [];
        if (!name || seen.has(name.toLowerCase()) || captions.has(name.toLowerCase())) return;
        const meant = nearest(name, [...game.elementNames(), ...seen.values()]);
        if (!meant || withoutDigits(meant) === withoutDigits(name) || doubted.size >= MAX_NAMES) return;
        doubted.set(name.toLowerCase(), report(`there is no element ${name}; did you mean ${meant}?`));
      },
    };
  },
};
