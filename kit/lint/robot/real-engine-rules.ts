import { Modifier } from "../../../engine/input/keys.ts";
import { asksForMetrics } from "../../../protocol/robot/commands.ts";
import { onEach, type RobotRule } from "./rule.ts";

// These rules find a client that relies on our engine being kinder than a real one.

export const earlyMarker: RobotRule = {
  name: "early-marker",
  finds:
    "`robot_in.txt` was seen with `===` inside a line, before it had its `===` line. The real engine takes it then",
  watch: onEach("batch-incomplete", ({ hasMarker }) =>
    hasMarker
      ? "robot_in.txt held === before it had its === line, so the real engine would take it and lose its last request; " +
        "write it under another name, and rename it"
      : undefined,
  ),
};

export const overlappingFps: RobotRule = {
  name: "overlapping-fps",
  finds: "Two `fps` requests with `METRICS` waited at once, after which the real engine never answers again",
  watch(report) {
    const idsBySerial = new Map<number, string>();
    return {
      hear(happening) {
        if (happening.type === "answer") idsBySerial.delete(happening.serial);
        if (happening.type !== "request" || happening.command !== "fps") return;
        if (!asksForMetrics(happening.params.METRICS)) return;
        // The real engine has one measurement, which requests with the same ID share.
        const [waiting = happening.id] = idsBySerial.values();
        if (waiting !== happening.id) {
          report(
            "two fps measurements waited at once, which stops the real engine for good; send each in its own batch",
          );
        }
        idsBySerial.set(happening.serial, happening.id);
      },
    };
  },
};

export const typedOverSelection: RobotRule = {
  name: "typed-over-selection",
  fixedIn: "latest",
  needsOurEngine: true,
  finds:
    "An edit box's last change was one character typed over a selection, of which older engines do not tell the game",
  watch(report) {
    /** The edit box of the last change, and of the one before it, if that change was typed over a selection. */
    let last: string | undefined;
    let beforeLast: string | undefined;
    const blame = (element: string | undefined): void => {
      if (element === undefined) return;
      report(
        `one character was typed over the selection in ${element || "an edit box"}, for which older engines send no ` +
          "changed signal and keep no undo; delete the selection first",
      );
    };
    return {
      hear(happening) {
        if (happening.type === "click") blame(last);
        // A key is told of after the change that it made.
        if (
          happening.type === "key" &&
          happening.down &&
          happening.key === "Z" &&
          happening.modifiers === Modifier.ctrl
        )
          blame(beforeLast);
        if (happening.type !== "text") return;
        // A second change to the same box does send the signal, with the whole text.
        if (happening.element !== last) blame(last);
        [beforeLast, last] = [last, happening.overSelection && happening.element];
      },
      finish: () => blame(last),
    };
  },
};
