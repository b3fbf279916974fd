import { type Element, State } from "../../layout/index.ts";
import { HOLDABLE } from "../../protocol/preview/requests.ts";
import { Refusal } from "../../protocol/refusal.ts";
import { boxLines, ruleLines, treeLines } from "../describe.ts";
import type { PreviewSession } from "../session.ts";
import type { Stage } from "../stage.ts";
import type { Handler } from "./handler.ts";

/** The first element whose id or key is the word. */
function find({ dialect, stages }: PreviewSession, word: string, refusal: string): { element: Element; stage: Stage } {
  for (const stage of stages.all) {
    if (!dialect.keepsEveryRoot && stage !== stages.last) continue;
    const element = stage.tree.withIdOrKey(word);
    if (element) return { element, stage };
  }
  throw new Refusal(refusal);
}

export const tree: Handler = ({ dialect, stages }) => {
  const stage = dialect.keepsEveryRoot ? stages.shown : stages.last;
  if (!stage) throw new Refusal("tree: no frame shown yet");
  return { lines: treeLines(stage.screen.root, dialect) };
};

export const box: Handler = (session, args) => {
  const word = args.text(0);
  const { element } = find(session, word, `box ${word}: no element has that id or key`);
  return { lines: boxLines(element, session.dialect) };
};

export const rules: Handler = (session, args) => {
  const word = args.text(0);
  const { element, stage } = find(session, word, `rules ${word}: no element has that id or key`);
  return { lines: ruleLines(stage.rulesFor(element, session.viewport), element, session.dialect) };
};

export const hold: Handler = (session, args): undefined => {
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
};
