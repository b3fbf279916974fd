import { useState } from "preact/hooks";
import type { State } from "../../api.ts";
import { Tabs } from "../tabs.tsx";
import { Faults } from "./faults.tsx";
import { Findings } from "./findings.tsx";
import { FILTERS, type FilterName, Journal } from "./journal.tsx";
import { useJournal } from "./use-journal.ts";

const VIEWS = ["Journal", "Lint", "Faults"] as const;

/** The pane of the journal, the lint findings and the faults. A reset empties them, so give it the run as its key. */
export function Records({ state: { lastSeq, findings } }: { state: State }) {
  const [view, setView] = useState<(typeof VIEWS)[number]>("Journal");
  const [filter, setFilter] = useState<FilterName>("Overview");
  const [search, setSearch] = useState("");
  const entries = useJournal(lastSeq);
  const badge = (name: string) => name === "Lint" && Boolean(findings) && <span class="count warning">{findings}</span>;
  return (
    <section class="pane journal" aria-label={view}>
      <div class="bar">
        <Tabs label="Records" names={VIEWS} current={view} onChoose={setView} badge={badge} />
        {view === "Journal" && (
          <>
            <select
              aria-label="Show"
              value={filter}
              onChange={(event) => setFilter(event.currentTarget.value as FilterName)}
            >
              {Object.keys(FILTERS).map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
            <input
              type="search"
              aria-label="Filter the journal"
              placeholder="Filter"
              value={search}
              onInput={(event) => setSearch(event.currentTarget.value)}
            />
          </>
        )}
      </div>
      {view === "Journal" && <Journal entries={entries} filter={filter} search={search} />}
      {view === "Lint" && <Findings count={findings} />}
      {view === "Faults" && <Faults lastSeq={lastSeq} />}
    </section>
  );
}
