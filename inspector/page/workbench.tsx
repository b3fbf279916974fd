import { useState } from "preact/hooks";
import type { State } from "../api.ts";
import { Console } from "./console/console.tsx";
import { Details } from "./elements/details.tsx";
import { Tree } from "./elements/tree.tsx";
import { useElements } from "./elements/use-elements.ts";
import { Records } from "./journal/records.tsx";
import type { Act } from "./requests.ts";
import { Split } from "./split.tsx";
import { Overlay } from "./stage/overlay.tsx";
import { Picture } from "./stage/picture.tsx";
import { Stage } from "./stage/stage.tsx";

interface WorkbenchProps {
  readonly state: State;
  readonly act: Act;
  readonly nudge: () => void;
}

/** The five panes, and what they share: the window in view, and its selected and hovered elements. */
export function Workbench({ state, act, nudge }: WorkbenchProps) {
  const [chosenWindow, setChosenWindow] = useState<string>();
  const [selectedId, setSelectedId] = useState<string>();
  const [hoveredId, setHoveredId] = useState<string>();
  const [wantsToPick, setWantsToPick] = useState(false);
  const window = state.windows.find(({ name }) => name === chosenWindow) ?? state.windows[0];
  const picking = wantsToPick || state.kind === "host" || state.ended;
  const { outline, details } = useElements(window, selectedId);
  const [selected, hovered] = [selectedId, hoveredId].map((id) => (id === undefined ? undefined : outline.get(id)));

  return (
    <main>
      <Split name="Height of the picture" initial={64}>
        <Split name="Width of the picture" across initial={50}>
          <Stage state={state} window={window} onWindow={setChosenWindow} picking={picking} onPicking={setWantsToPick}>
            {window && (
              <Picture
                key={window.name}
                window={window}
                picking={picking}
                needsClick={state.clock !== "real"}
                act={act}
                onHover={setHoveredId}
                onPick={setSelectedId}
              >
                <Overlay
                  window={window}
                  hovered={hovered?.row}
                  selected={selected?.shown ? selected.row : undefined}
                  edges={details?.edges}
                />
              </Picture>
            )}
          </Stage>
          <Split name="Width of the tree" across initial={50}>
            <Tree outline={outline} selected={selectedId} onSelect={setSelectedId} onHover={setHoveredId} />
            <Details row={selected?.row} details={details} />
          </Split>
        </Split>
        <Split name="Width of the journal" across initial={62}>
          <Records key={state.run} state={state} />
          <Console state={state} onSent={nudge} />
        </Split>
      </Split>
    </main>
  );
}
