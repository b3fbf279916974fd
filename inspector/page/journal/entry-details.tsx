import type { JournalEntry } from "../../api.ts";
import { Fields } from "../elements/fields.tsx";
import { Icon } from "../icon.tsx";
import { linesOf, type Moment, ownFields } from "./moments.ts";

export function EntryDetails({ moment: { entry, answer }, onClose }: { moment: Moment; onClose: () => void }) {
  const fields = Object.entries(ownFields(entry)).map(([name, value]) => ({
    name,
    value: typeof value === "string" ? value : JSON.stringify(value),
  }));
  return (
    <aside class="scrolls" aria-label="Selected entry">
      <button type="button" aria-label="Close" onClick={onClose}>
        <Icon name="close" />
      </button>
      <Heading entry={entry} />
      <Fields fields={fields} />
      {answer && <Heading entry={answer} />}
      {answer && <pre>{linesOf(answer).join("\n") || "OK"}</pre>}
    </aside>
  );
}

function Heading({ entry: { type, frame, seq, cut } }: { entry: JournalEntry }) {
  return (
    <h3>
      {type} <span class="dim">in frame {frame}</span>{" "}
      {cut && (
        <a href={`api/journal?since=${seq - 1}&limit=1`} target="_blank" rel="noreferrer">
          see all of it
        </a>
      )}
    </h3>
  );
}
