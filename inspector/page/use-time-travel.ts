import { useEffect, useMemo, useState } from "preact/hooks";
import type { InspectorState } from "../api.ts";
import type { Moment } from "./journal/moments.ts";
import { subjectOf } from "./journal/subject.ts";
import { type History, useMoments } from "./journal/use-moments.ts";
import type { PageMode } from "./mode.ts";
import type { Archive } from "./past/archive.ts";
import { usePast } from "./past/use-past.ts";
import { liveWindow, pastWindow } from "./shown-window.ts";

/** A client that fails mostly stops without tidying up, so these findings tend to follow the real cause. */
const AFTERMATH = new Set<unknown>(["input-left-on", "unfired-fault"]);

function lastMistakeIn({ moments }: History): Moment | undefined {
  const mistakes = moments.filter(({ isMistake }) => isMistake);
  return mistakes.findLast(({ entry }) => !AFTERMATH.has(entry.rule)) ?? mistakes.at(-1);
}

const NO_HISTORY: History = { moments: [], gaps: [] };

/** The run's history, the moment that the user has chosen in it, and the windows as they were then or are now. */
export function useTimeTravel(state: InspectorState, mode: PageMode, archive: Archive) {
  const history = useMoments(archive, state) ?? NO_HISTORY;
  const [moment, setMoment] = useState<Moment>();
  const [wantsBefore, setWantsBefore] = useState(false);
  const isOver = mode === "trace" || mode === "over";
  const past = usePast(archive, moment, isOver);

  useEffect(() => setMoment(undefined), [state.resetSeq]);
  useEffect(() => {
    if (mode === "trace") setMoment(lastMistakeIn(history));
  }, [mode, history]);

  const recorded = (wantsBefore && past?.before) || past?.after;
  return {
    history,
    moment,
    past,
    subject: useMemo(() => (past?.moment ? subjectOf(past.moment, history.moments) : {}), [past]),
    // The live windows stay on the page until the past has loaded, so that nothing flickers.
    windows: past ? (recorded ?? []).map((window) => pastWindow(window, archive)) : state.windows.map(liveWindow),
    showsBefore: past?.before && wantsBefore,
    setWantsBefore,
    goTo(chosen: Moment | undefined): void {
      setMoment(chosen);
      setWantsBefore(false);
    },
  };
}
