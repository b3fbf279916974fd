import { onEach, type RobotRule } from "./robot-rule.ts";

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
        if (!/^[ty1+]/i.test(happening.params.METRICS ?? "")) return;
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
