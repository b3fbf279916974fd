import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Gap } from "../../api.ts";
import { LongList, type RowProps } from "../long-list.tsx";
import { counted } from "../numbers.ts";
import type { Moment } from "./moments.ts";
import { Timeline } from "./timeline.tsx";
import type { History } from "./use-moments.ts";

export const FILTERS = {
  Overview: ({ isRoutine }: Moment) => !isRoutine,
  Requests: ({ entry }: Moment) => entry.type === "request",
  Trouble: ({ isTrouble }: Moment) => isTrouble,
  Everything: () => true,
};

export type FilterName = keyof typeof FILTERS;

interface JournalProps {
  readonly history: History;
  readonly filter: FilterName;
  readonly search: string;
  /** The wire does not say in which frame another game did something. */
  readonly knowsFrames: boolean;
  readonly outcomeOf: (request: Moment) => string;
  readonly selected: Moment | undefined;
  readonly onSelect: (moment: Moment | undefined) => void;
  /** The details of the selected moment. */
  readonly children: ComponentChildren;
}

export function Journal({
  history,
  filter,
  search,
  knowsFrames,
  outcomeOf,
  selected,
  onSelect,
  children,
}: JournalProps) {
  const [folded, setFolded] = useState<ReadonlySet<Moment>>(new Set());
  const matches = useMemo(() => {
    const words = search.trim().toLowerCase();
    const matching = (moment: Moment) =>
      FILTERS[filter](moment) && (!words || moment.has(words) || moment.mark?.has(words));
    return history.moments.filter(matching);
  }, [history, filter, search]);
  const rows = useMemo(
    () => underMarks(matches, (mark) => folded.has(mark) && mark !== selected?.mark),
    [matches, folded, selected?.mark],
  );
  const mistakes = useMemo(() => countMistakes(history.moments), [history]);

  function fold(mark: Moment, shut: boolean): void {
    setFolded(new Set(shut ? [...folded, mark] : [...folded].filter((other) => other !== mark)));
  }

  function onKeyDown({ key }: KeyboardEvent): void {
    if (key === "Escape") onSelect(undefined);
    if (selected?.entry.type === "mark" && /^Arrow(Left|Right)$/.test(key)) fold(selected, key === "ArrowLeft");
  }

  function markRow(mark: Moment, props: RowProps) {
    const count = mistakes.get(mark);
    return (
      <div {...props} key={mark.entry.seq} role="option" tabIndex={-1} class="row mark" data-open={!folded.has(mark)}>
        <span class="twist" onPointerDown={() => fold(mark, !folded.has(mark))} />
        <b class="words">{mark.text}</b>
        {count && <span class="chip bad">{counted(count, "mistake")}</span>}
      </div>
    );
  }

  function entryRow(moment: Moment, props: RowProps) {
    const { entry, tone, text } = moment;
    return (
      <div {...props} key={entry.seq} role="option" tabIndex={-1} class={`row ${tone}`}>
        <span class="frame">{knowsFrames ? entry.frame : entry.seq}</span>
        <span class="kind">{entry.type}</span>
        <span class="words">{text}</span>
        {entry.from === "console" && <span class="dim">console</span>}
        {entry.type === "request" && <Outcome words={outcomeOf(moment)} />}
      </div>
    );
  }

  return (
    <>
      {matches.length > 0 && (
        <Timeline moments={matches} unit={knowsFrames ? "frame" : "entry"} selected={selected} onSelect={onSelect} />
      )}
      {history.gaps.length > 0 && <Dropped gaps={history.gaps} />}
      <div class="entries">
        {rows.length === 0 && <p class="empty">{whyEmpty(history)}</p>}
        <LongList
          key={`${filter} ${search}`}
          role="listbox"
          label="Journal entries"
          items={rows}
          keyOf={({ entry }) => entry.seq}
          selected={selected?.entry.seq}
          onSelect={onSelect}
          onKeyDown={onKeyDown}
          row={(moment, props) => (moment.entry.type === "mark" ? markRow : entryRow)(moment, props)}
          follows={!selected}
        />
        {children}
      </div>
    </>
  );
}

function Outcome({ words }: { words: string }) {
  const tone = /^ok$/i.test(words) ? "good" : /^(error|fail)$/i.test(words) ? "bad" : "warning";
  return <span class={`chip ${tone}`}>{words}</span>;
}

function whyEmpty({ moments, gaps }: History): string {
  if (moments.length === 0) return "Nothing yet.";
  return gaps.length > 0
    ? "Nothing matches in the part of the run that was kept."
    : "Nothing in the whole run matches.";
}

/** Puts each test's mark above its moments, whatever the filter, and leaves out the moments under a folded mark. */
function underMarks(moments: readonly Moment[], isFolded: (mark: Moment) => boolean): Moment[] {
  const rows: Moment[] = [];
  let heading: Moment | undefined;
  for (const moment of moments) {
    const mark = moment.entry.type === "mark" ? moment : moment.mark;
    if (mark && mark !== heading) rows.push(mark);
    heading = mark;
    if (!mark || (moment !== mark && !isFolded(mark))) rows.push(moment);
  }
  return rows;
}

function countMistakes(moments: readonly Moment[]): Map<Moment, number> {
  const counts = new Map<Moment, number>();
  for (const { mark, isMistake } of moments) if (mark && isMistake) counts.set(mark, (counts.get(mark) ?? 0) + 1);
  return counts;
}

function Dropped({ gaps }: { gaps: readonly Gap[] }) {
  const total = (amountOf: (gap: Gap) => number) => gaps.reduce((sum, gap) => sum + amountOf(gap), 0);
  const entries = total(({ firstSeq, lastSeq }) => lastSeq - firstSeq + 1);
  return (
    <p class="notice warning">
      This run is too long to keep whole. {counted(entries)} earlier entries were dropped, and are not searched:{" "}
      {counted(
        total((gap) => gap.requests),
        "request",
      )}{" "}
      and{" "}
      {counted(
        total((gap) => gap.mistakes),
        "mistake",
      )}{" "}
      among them.
    </p>
  );
}
