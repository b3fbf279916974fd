import { useCallback, useEffect, useState } from "preact/hooks";
import { Header } from "./header.tsx";
import { Icon } from "./icon.tsx";
import { type Act, post, Refused } from "./requests.ts";
import { useConnection } from "./use-connection.ts";
import { Workbench } from "./workbench.tsx";

export function App() {
  const { state, lost, nudge } = useConnection();
  const [refusal, setRefusal] = useState<string>();
  const act: Act = useCallback(
    async (path, body) => {
      // With no answer at all, the next poll finds the connection lost, and says so.
      await post(path, body).catch((error) => error instanceof Refused && setRefusal(error.message));
      nudge();
    },
    [nudge],
  );
  useEffect(() => {
    document.title = state?.title ? `${state.title} · Understudy` : "Understudy";
  }, [state?.title]);

  return (
    <>
      {state && <Header state={state} lost={lost} act={act} />}
      {lost && (
        <p class="notice" role="alert">
          Understudy has stopped; this is the last that was seen of it. A new run prints a new address.
        </p>
      )}
      {refusal && !lost && (
        <p class="notice" role="alert">
          {refusal}
          <button type="button" aria-label="Dismiss" onClick={() => setRefusal(undefined)}>
            <Icon name="close" />
          </button>
        </p>
      )}
      {state && <Workbench state={state} act={act} nudge={nudge} />}
    </>
  );
}
