import { isMainWindow } from "../../protocol/robot/commands.ts";
import { ClientError } from "../errors.ts";
import type { RobotRequest } from "./commands.ts";
import { kindOf } from "./kinds.ts";
import type { UiNode } from "./ui-tree.ts";

/** Matches text that one `key.type` can carry (no space at an end, at most 1,000 UTF-16 units), or else one space. */
const RUN = /[^ ](?:.{0,498}[^ ])?| /gsu;

/** The requests that enter a text of any length, spaces at its ends included. */
export function typingRequests(text: string, window: string | undefined): RobotRequest[] {
  if (/\p{Cc}/u.test(text)) {
    throw new ClientError(`cannot type ${JSON.stringify(text)}: press keys such as Enter and Tab with press()`);
  }
  return (text.match(RUN) ?? []).map((run) => {
    if (run !== " ") return ["key.type", { text: run, window }];
    // A parameter loses the spaces at its ends, so such a space goes as the signal that a keyboard would send.
    if (isMainWindow(window)) return ["signal", { event: "KBD\\UNICHAR", tag: 32 }];
    throw new ClientError(`cannot type a space at an end of a text in ${window}: only the main window takes one`);
  });
}

/** A game's own class may have any name, so it passes for an edit box if it has no caption, as an edit box has none. */
export function refuseOtherThanEditBox(node: UiNode): void {
  const mayBeOne =
    kindOf(node) === "edit" || (kindOf(node) === "box" && !node.class.startsWith("TUI") && node.caption === "");
  if (!mayBeOne) throw new ClientError(`it is a ${node.class}, not an edit box`);
}
