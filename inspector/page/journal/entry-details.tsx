import type { JournalEntry } from "../../api.ts";
import { Fields } from "../elements/fields.tsx";
import { Icon } from "../icon.tsx";
import { counted } from "../numbers.ts";
import type { Change } from "../past/changes.ts";
import type { Moment } from "./moments.ts";
import { linesOf, ownFields } from "./wording.ts";

/** Showing a scene can change thousands of elements. */
const MAX_CHANGES_SHOWN = 100;

interface EntryDetailsProps {
  readonly moment: Moment;
  readonly changes: readonly Change[] | undefined;
  readonly onChoose: (change: Change) => void;
  readonly onClose: () => void;
}

export function EntryDetails({ moment: { entry, answer }, changes, onChoose, onClose }: EntryDetailsProps) {
  const fields = ownFields(entry).map(([name, value]) => ({
    name,
    value: typeof value === "string" ? value : JSON.stringify(value),
  }));
  return (
    <aside class="scrolls" aria-label="Selected entry">
      <button type="button" class="close" aria-label="Close" onClick={onClose}>
        <Icon name="close" />
      </button>
      {changes && changes.length > 0 && <Changes changes={changes} onChoose={onChoose} />}
      {answer && <Heading entry={answer} note={changes?.length === 0 ? " (nothing changed)" : ""} />}
      {answer && <pre>{linesOf(answer).join("\n") || "OK"}</pre>}
      <Heading entry={entry} note="" />
      <Fields fields={fields} />
    </aside>
  );
}

function Heading({ entry: { type, frame, cut }, note }: { entry: JournalEntry; note: string }) {
  return (
    <h3>
      {type}{" "}
      <span class="dim">
        {frame > 0 && `in frame ${frame}`}
        {note}
        {cut && " (cut short here; --journal keeps it whole)"}
      </span>
    </h3>
  );
}

function Changes({ changes, onChoose }: { changes: readonly Change[] } & Pick<EntryDetailsProps, "onChoose">) {
  return (
    <>
      <h3>what it changed</h3>
      <ul class="changes">
        {changes.slice(0, MAX_CHANGES_SHOWN).map((change) => (
          <li key={change}>
            <button type="button" onClick={() => onChoose(change)}>
              {change.row ? change.row.name || change.row.type || "words" : `window ${change.window}`}
            </button>
            <div>
              {typeof change.what === "string"
                ? change.what
                : change.what.map(({ name, before, after }) => (
                    <p key={name}>
                      <span class="dim">{name}</span> <del>{before || "(empty)"}</del> → <ins>{after || "(empty)"}</ins>
                    </p>
                  ))}
            </div>
          </li>
        ))}
        {changes.length > MAX_CHANGES_SHOWN && (
          <li class="dim">and {counted(changes.length - MAX_CHANGES_SHOWN)} more</li>
        )}
      </ul>
    </>
  );
}
