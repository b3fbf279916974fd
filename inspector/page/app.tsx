import { useCallback, useEffect, useMemo, useState } from "preact/hooks";
import type { InspectorState, Trace } from "../api.ts";
import { Header } from "./header.tsx";
import { Icon } from "./icon.tsx";
import { counted } from "./numbers.ts";
import { archiveOf, LIVE_ARCHIVE } from "./past/archive.ts";
import { type Act, post, Refused } from "./requests.ts";
import { useConnection } from "./use-connection.ts";
import { Workbench } from "./workbench.tsx";

export function App({ traceInFile }: { traceInFile: Trace | undefined }) {
  const { state, trace, lost, nudge } = useConnection(traceInFile);
  const archive = useMemo(() => (trace ? archiveOf(trace) : LIVE_ARCHIVE), [trace]);
  const [refusal, setRefusal] = useState<string>();
  const act: Act = useCallback(
    async (path, body) => {
      setRefusal(undefined);
      // With no answer at all, the next poll finds the connection lost, and says so.
      await post(path, body).catch((error) => error instanceof Refused && setRefusal(error.message));
      nudge();
    },
    [nudge],
  );
  // A refusal was about the files and the game as they were then.
  useEffect(() => setRefusal(undefined), [state?.edits, state?.run]);
  useEffect(() => {
    document.title = [state?.title, traceInFile ? "Understudy trace" : "Understudy"].filter(Boolean).join(" · ");
  }, [state?.title]);

  const mode = traceInFile ? "trace" : trace ? "over" : lost ? "offline" : "live";
  return (
    <>
      {state && <Header state={state} mode={mode} act={act} />}
      {mode === "offline" && (
        <p class="notice bad" role="alert">
          Understudy has stopped; this is the last that was seen of it. A new run prints a new address.
        </p>
      )}
      {mode === "over" && (
        <p class="notice info" role="status">
          The run is over, and Understudy has stopped. All of it can still be looked at here, until the page is closed.
        </p>
      )}
      {refusal && mode === "live" && (
        <p class="notice bad" role="alert">
          {refusal}
          <button type="button" aria-label="Dismiss" onClick={() => setRefusal(undefined)}>
            <Icon name="close" />
          </button>
        </p>
      )}
      {state && (
        <Workbench
          state={state}
          mode={mode}
          archive={archive}
          nudge={nudge}
          waiting={<WaitingRequest state={state} act={act} />}
        />
      )}
    </>
  );
}

function WaitingRequest({ state: { framesUntilPoll: frames, paused }, act }: { state: InspectorState; act: Act }) {
  if (frames === null) return null;
  return (
    <p class="notice warning" role="status">
      A request is waiting, and the clock is {paused ? "paused" : "manual"}. The game's next poll is in{" "}
      {counted(frames, "frame")}.
      <button type="button" onClick={() => act("step", { frames })}>
        Run to the poll
      </button>
    </p>
  );
}
