import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { InspectorState } from "../api.ts";
import { type Choice, chosenIn } from "../outline.ts";
import { Console } from "./console/console.tsx";
import { Details } from "./elements/details.tsx";
import { Tree } from "./elements/tree.tsx";
import { useElements } from "./elements/use-elements.ts";
import { EntryDetails } from "./journal/entry-details.tsx";
import { Records } from "./journal/records.tsx";
import type { PageMode } from "./mode.ts";
import type { Archive } from "./past/archive.ts";
import type { Change } from "./past/changes.ts";
import type { Past } from "./past/use-past.ts";
import { Split } from "./split.tsx";
import { Mistakes } from "./stage/mistakes.tsx";
import { MomentBar } from "./stage/moment-bar.tsx";
import { Overlay } from "./stage/overlay.tsx";
import { Picture } from "./stage/picture.tsx";
import { Stage } from "./stage/stage.tsx";
import { useTimeTravel } from "./use-time-travel.ts";

interface WorkbenchProps {
  readonly state: InspectorState;
  readonly mode: PageMode;
  readonly archive: Archive;
  readonly nudge: () => void;
  /** The notice that a request is waiting, if one is. */
  readonly waiting: ComponentChildren;
}

/** The panes, and what they share: the moment and the window in view, and its selected and hovered elements. */
export function Workbench({ state, mode, archive, nudge, waiting }: WorkbenchProps) {
  const { history, moment, past, subject, windows, showsBefore, setWantsBefore, goTo } = useTimeTravel(
    state,
    mode,
    archive,
  );
  const [windowName, setWindowName] = useState<string>();
  const [choice, setChoice] = useState<Choice>();
  const [hoveredId, setHoveredId] = useState<string>();
  const [wantsToPick, setWantsToPick] = useState(false);
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => setWindowName((name) => (past?.moment ? subject.window : name)), [subject]);

  const window = windows.find(({ state }) => state.name.toLowerCase() === windowName?.toLowerCase()) ?? windows[0];
  const canPlay = state.kind === "engine" && state.target === null && !state.ended && mode === "live" && !past;
  const picking = wantsToPick || !canPlay;
  // Until the user chooses an element, the one that the moment is about is selected.
  const { outline, selected, details } = useElements(window, choice ?? { name: subject.element ?? "" });
  const select = (id?: string) =>
    setChoice(id === undefined ? undefined : { id, name: outline.get(id)?.row.name ?? "" });
  const changed = (past?.changes ?? []).flatMap(({ row }) => (row && outline.get(row.id)?.shown ? row : []));

  function showChange({ window, row }: Change): void {
    setWindowName(window);
    setChoice(row);
  }

  const notices = (
    <>
      {waiting}
      <Mistakes mistakes={state.mistakes} checked={state.checked} />
      {window?.lacksPluginLines && (
        <p class="notice">What a plug-in paints is left out, since a recording runs no code.</p>
      )}
      {moment && (
        <MomentBar
          moment={moment}
          showsBefore={showsBefore}
          onShowBefore={setWantsBefore}
          leave={mode === "live" ? "Back to live" : "Go to the end"}
          onLeave={() => goTo(undefined)}
        />
      )}
    </>
  );
  const picture = window && (
    <Picture
      key={window.state.name}
      window={window}
      canvas={canvas}
      picking={picking}
      needsClick={state.clock !== "real"}
      nudge={nudge}
      onHover={setHoveredId}
      onPick={select}
    >
      <Overlay
        window={window.state}
        hovered={hoveredId === undefined ? undefined : outline.get(hoveredId)?.row}
        selected={selected?.shown ? selected.row : undefined}
        edges={choice && details?.edges}
        playing={!picking}
        changed={changed}
        obstacle={subject.obstacle ? chosenIn(outline, { name: subject.obstacle })?.row : undefined}
      />
    </Picture>
  );
  const records = (
    <Records state={state} mode={mode} history={history} selected={moment} onSelect={goTo} nudge={nudge}>
      {moment && (
        <EntryDetails
          moment={moment}
          changes={past?.moment === moment ? past.changes : undefined}
          onChoose={showChange}
          onClose={() => goTo(undefined)}
        />
      )}
    </Records>
  );

  return (
    <main>
      <Split name="Height of the picture" initial={64}>
        <Split name="Width of the picture" across initial={50}>
          <Stage
            windows={windows.map(({ state }) => state)}
            window={window?.state}
            onWindow={setWindowName}
            canvas={canvas}
            picking={picking}
            onPicking={canPlay ? setWantsToPick : undefined}
            notices={notices}
          >
            {picture ?? <p class="empty">{whyNoPicture(state, mode, past)}</p>}
          </Stage>
          <Split name="Width of the tree" across initial={50}>
            <Tree outline={outline} selected={selected?.row.id} onSelect={select} onHover={setHoveredId} />
            <Details
              row={selected?.row}
              details={details}
              firstView={mode === "trace" || state.target !== null ? "Fields" : "Rules"}
              lacksRules={state.kind === "engine" && state.target !== null}
            />
          </Split>
        </Split>
        {mode === "trace" ? (
          records
        ) : (
          <Split name="Width of the journal" across initial={62}>
            {records}
            <Console state={state} onSent={nudge} />
          </Split>
        )}
      </Split>
    </main>
  );
}

function whyNoPicture({ kind, target, ended }: InspectorState, mode: PageMode, past: Past | undefined): string {
  if (past && !past.after) return "This moment's picture was dropped, to keep the recording within its limits.";
  if (past) {
    const unwatched =
      mode === "trace" ? "" : " Without --trace, a target or a large screen is recorded only while this page is open.";
    return `There is no picture of this moment: ${kind === "host" ? "no frame had been drawn" : "no window was open"}, or none was recorded.${unwatched}`;
  }
  if (mode === "trace") return "Reading the trace…";
  if (kind === "host") return "No frame yet. The picture appears when the studio asks for one.";
  return target === null || ended ? "The game has exited." : "Waiting for the game to answer.";
}
