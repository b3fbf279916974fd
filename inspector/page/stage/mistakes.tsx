import type { InspectorState } from "../../api.ts";
import { counted } from "../numbers.ts";

/** One slip can cause dozens of messages, so only the first few are shown unasked. */
const SHOWN_AT_ONCE = 3;

const fileOf = (mistake: string) => mistake.split(":")[0];

/** The banner of what is wrong with the app's files. */
export function Mistakes({ mistakes, checked }: Pick<InspectorState, "mistakes" | "checked">) {
  // `check` leaves out what only follows from another mistake, so the loader speaks only of files that `check` passes.
  const checkedFiles = new Set(checked.map(fileOf));
  const lines = [...checked, ...mistakes.filter((mistake) => !checkedFiles.has(fileOf(mistake)))];
  if (lines.length === 0) return null;
  const rest = lines.slice(SHOWN_AT_ONCE);
  return (
    <div class={mistakes.length > 0 ? "mistakes bad" : "mistakes warning"} role="alert">
      <b>
        {mistakes.length > 0
          ? "The edit was not loaded; this is the last good UI."
          : `The app is running with ${counted(lines.length, "mistake")} in its files.`}
      </b>
      <pre>{lines.slice(0, SHOWN_AT_ONCE).join("\n")}</pre>
      {rest.length > 0 && (
        <details>
          <summary>{counted(rest.length)} more</summary>
          <pre>{rest.join("\n")}</pre>
        </details>
      )}
    </div>
  );
}
