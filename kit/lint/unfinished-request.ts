import { readRequests } from "../../protocol/robot/read-requests.ts";
import type { RobotRule } from "./robot-rules.ts";

/** Far longer than any writer pauses in the middle of a file, and shorter than most clients wait for an answer. */
const PATIENCE_MS = 3000;

/** With a byte order mark, or with the zero byte that UTF-16 gives an ASCII letter. */
function looksLikeUtf16([first, second]: Uint8Array): boolean {
  return first === 0 || second === 0 || (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff);
}

export const unfinishedRequest: RobotRule = {
  name: "unfinished-request",
  finds:
    "`robot_in.txt` never got its `===` line: it was deleted or replaced without one, or had none after " +
    `${PATIENCE_MS / 1000} seconds or at the end. It says so if the file looks like UTF-16`,
  watch(report) {
    let unfinished: Buffer | undefined;
    let timer: NodeJS.Timeout | undefined;
    const complain = (): void => {
      if (!unfinished) return;
      const advice = looksLikeUtf16(unfinished) ? "; it looks like UTF-16, so write it as UTF-8" : "";
      report(`robot_in.txt never got its === line, so the engine did not take it${advice}`);
    };
    return {
      requestFile(contents) {
        const bytes = contents && Buffer.from(contents);
        if (unfinished && bytes?.equals(unfinished)) return;
        // A file that is being written grows from what it was.
        if (unfinished && !bytes?.subarray(0, unfinished.length).equals(unfinished)) complain();
        clearTimeout(timer);
        unfinished = bytes && !readRequests(new TextDecoder().decode(bytes)) ? bytes : undefined;
        if (unfinished) timer = setTimeout(complain, PATIENCE_MS).unref();
      },
      finish() {
        clearTimeout(timer);
        complain();
      },
    };
  },
};
