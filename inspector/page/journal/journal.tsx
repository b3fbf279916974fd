import { useMemo, useState } from "preact/hooks";
import type { JournalEntry } from "../../api.ts";
import { LongList, type RowProps } from "../long-list.tsx";
import { EntryDetails } from "./entry-details.tsx";
import { isRoutine, isTrouble, type Moment, momentsOf } from "./moments.ts";
import { Timeline } from "./timeline.tsx";

export const FILTERS = {
  Overview: (moment: Moment) => !isRoutine(moment),
  Requests: ({ entry }: Moment) => entry.type === "request",
  Trouble: isTrouble,
  Everything: () => true,
};

export type FilterName = keyof typeof FILTERS;

interface JournalProps {
  readonly entries: readonly JournalEntry[];
  readonly filter: FilterName;
  readonly search: string;
}

export function Journal({ entries, filter, search }: JournalProps) {
  const [selectedSeq, setSelectedSeq] = useState<number>();
  const moments = useMemo(() => {
    const words = search.trim().toLowerCase();
    const isFound = ({ entry, text }: Moment) => !words || `${entry.type} ${text}`.toLowerCase().includes(words);
    return momentsOf(entries).filter(FILTERS[filter]).filter(isFound);
  }, [entries, filter, search]);
  const selected = moments.find(({ entry }) => entry.seq === selectedSeq);
  const select = (moment?: Moment) => setSelectedSeq(moment?.entry.seq);

  if (moments.length === 0) return <p class="empty">{entries.length > 0 ? "Nothing matches." : "Nothing yet."}</p>;
  return (
    <>
      <Timeline moments={moments} selected={selected} onSelect={select} />
      <div class="entries">
        <LongList
          role="listbox"
          label="Journal entries"
          items={moments}
          keyOf={({ entry }) => entry.seq}
          selected={selectedSeq}
          onSelect={select}
          onKeyDown={({ key }) => key === "Escape" && select()}
          row={journalRow}
          follows={!selected}
        />
        {selected && <EntryDetails moment={selected} onClose={() => select()} />}
      </div>
    </>
  );
}

function journalRow({ entry, tone, text, outcome }: Moment, props: RowProps) {
  return (
    <div {...props} key={entry.seq} role="option" tabIndex={-1} class={`row ${tone}`}>
      <span class="frame">{entry.frame}</span>
      <span class="kind">{entry.type}</span>
      <span class="words">{text}</span>
      {outcome && <span class={/^ok$/i.test(outcome) ? "chip good" : "chip"}>{outcome}</span>}
    </div>
  );
}
