import { type Element, findElement, State } from "../../layout/index.ts";
import { Refusal } from "../../protocol/refusal.ts";
import { boxLines, ruleLines, treeLines } from "../describe.ts";
import type { Session } from "../session.ts";
import type { Stage } from "../stage.ts";
import type { Request } from "./request.ts";

/** The first element whose id or key is the word. */
function find(
  { dialect, stages, lastStage }: Session,
  word: string,
  refusal: string,
): { element: Element; stage: Stage } {
  for (const stage of stages.values()) {
    if (!dialect.keepsEveryRoot && stage !== lastStage) continue;
    const element = findElement(stage.screen.root, ({ id, key }) => id === word || key === word);
    if (element) return { element, stage };
  }
  throw new Refusal(refusal);
}

const tree: Request = {
  name: "tree",
  usage: "",
  needs: 0,
  summary: "Lists the elements of the last frame",
  run({ dialect, stages, lastStage, shown = "" }) {
    const stage = dialect.keepsEveryRoot ? stages.get(shown) : lastStage;
    if (!stage) throw new Refusal("tree: no frame shown yet");
    return { lines: treeLines(stage.screen.root, dialect) };
  },
};

const box: Request = {
  name: "box",
  usage: "<id or key>",
  needs: 1,
  summary: "Gives an element's box and its computed style",
  run(session, args) {
    const word = args.text(0);
    return {
      lines: boxLines(find(session, word, `box ${word}: no element has that id or key`).element, session.dialect),
    };
  },
};

const rules: Request = {
  name: "rules",
  usage: "<id or key>",
  needs: 1,
  summary: "Lists the rules that match an element, in the order they apply, then its `style`",
  run(session, args) {
    const word = args.text(0);
    const { element, stage } = find(session, word, `rules ${word}: no element has that id or key`);
    return { lines: ruleLines(stage.rulesFor(element), element, session.dialect) };
  },
};

const HOLDABLE = ["hover", "active", "focus", "focus-visible", "checked", "disabled"] as const;

const hold: Request = {
  name: "hold",
  usage: `<id or key> <${HOLDABLE.join("|")}>, "" to let go`,
  needs: 2,
  summary: "Forces a pseudo-class on an element, for matching only",
  run(session, args): undefined {
    const [word, name] = [args.text(0), args.text(1)];
    const { forced } = session.memory;
    if (word === "") {
      if (name !== "") throw new Refusal("hold: a pseudo-class needs an element");
      forced.clear();
      return;
    }
    const { key } = find(session, word, `no element ${word}`).element;
    const state = HOLDABLE.find((known) => known === name);
    if (name === "") forced.delete(key);
    else if (state)
      forced.set(key, (forced.get(key) ?? 0) | State[state] | (state === "focus-visible" ? State.focus : 0));
    else throw new Refusal(`hold: ${name} cannot be held (${HOLDABLE.join(", ")})`);
  },
};

export const INSPECTION_REQUESTS = [tree, box, rules, hold];
