import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { FaultList, InspectorState } from "../../api.ts";
import { Icon } from "../icon.tsx";
import type { PageMode } from "../mode.ts";
import { counted } from "../numbers.ts";
import { get } from "../requests.ts";
import { Tabs } from "../tabs.tsx";
import { useLatest } from "../use-latest.ts";
import { Faults } from "./faults.tsx";
import { Findings } from "./findings.tsx";
import { FILTERS, type FilterName, Journal } from "./journal.tsx";
import type { Moment } from "./moments.ts";
import { outcomesIn } from "./outcome.ts";
import type { History } from "./use-moments.ts";

const VIEWS = ["Journal", "Lint", "Faults"] as const;

interface RecordsProps {
  readonly state: InspectorState;
  readonly mode: PageMode;
  readonly history: History;
  readonly selected: Moment | undefined;
  readonly onSelect: (moment: Moment | undefined) => void;
  readonly nudge: () => void;
  /** The details of the selected moment. */
  readonly children: ComponentChildren;
}

/** The pane of the journal, the lint findings and the faults. */
export function Records({ state, mode, history, selected, onSelect, nudge, children }: RecordsProps) {
  const [view, setView] = useState<(typeof VIEWS)[number]>("Journal");
  const [filter, setFilter] = useState<FilterName>("Overview");
  const [search, setSearch] = useState("");
  const faults = useLatest(mode === "trace" ? undefined : "once", () => get<FaultList>("faults"));
  const mistakes = useMemo(() => history.moments.filter(({ isMistake }) => isMistake), [history]);
  const findings = useMemo(() => mistakes.filter(({ entry }) => entry.type === "lint"), [mistakes]);
  const counts = { Journal: 0, Lint: findings.length, Faults: state.faults.filter(({ spent }) => !spent).length };
  return (
    <section class="pane journal" aria-label={view}>
      <div class="bar">
        <Tabs
          label="Records"
          names={VIEWS}
          current={view}
          onChoose={setView}
          badge={(name) => counts[name] > 0 && <span class="count warning">{counts[name]}</span>}
        />
        {view === "Journal" && (
          <>
            <MistakeButtons mistakes={mistakes} selected={selected} onSelect={onSelect} />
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
      {view === "Journal" && (
        <Journal
          history={history}
          filter={filter}
          search={search}
          knowsFrames={state.clock !== "target"}
          outcomeOf={outcomesIn(history.moments, state)}
          selected={selected}
          onSelect={onSelect}
        >
          {children}
        </Journal>
      )}
      {view === "Lint" && (
        <Findings count={state.findings} findings={findings} hasGaps={history.gaps.length > 0} onSelect={onSelect} />
      )}
      {view === "Faults" && (
        <Faults available={faults?.available ?? []} set={state.faults} onChange={mode === "live" ? nudge : undefined} />
      )}
    </section>
  );
}

function MistakeButtons({
  mistakes,
  selected,
  onSelect,
}: { mistakes: readonly Moment[] } & Pick<RecordsProps, "selected" | "onSelect">) {
  if (mistakes.length === 0) return null;
  const seq = selected?.entry.seq ?? Infinity;
  const [previous, next] = [
    mistakes.findLast(({ entry }) => entry.seq < seq),
    mistakes.find(({ entry }) => entry.seq > seq),
  ];
  return (
    <div class="segments">
      <button
        type="button"
        aria-label="Previous mistake"
        title="Previous mistake"
        disabled={!previous}
        onClick={() => onSelect(previous)}
      >
        <Icon name="up" />
        {counted(mistakes.length, "mistake")}
      </button>
      <button
        type="button"
        aria-label="Next mistake"
        title="Next mistake"
        disabled={!next}
        onClick={() => onSelect(next)}
      >
        <Icon name="down" />
      </button>
    </div>
  );
}
