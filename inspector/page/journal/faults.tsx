import type { TargetedSubmitEvent } from "preact";
import { useState } from "preact/hooks";
import type { FaultList, FaultStatus } from "../../api.ts";
import { explainFailure, post, remove } from "../requests.ts";

interface FaultsProps {
  readonly available: FaultList["available"];
  readonly set: readonly FaultStatus[];
  /** Undefined once the run is over, when nothing can be set or cleared. */
  readonly onChange: (() => void) | undefined;
}

export function Faults({ available, set, onChange }: FaultsProps) {
  const [refusal, setRefusal] = useState("");

  async function change(request: Promise<unknown>): Promise<void> {
    setRefusal(await request.then(() => "", explainFailure));
    onChange?.();
  }

  function submit(event: TargetedSubmitEvent<HTMLFormElement>, name: string): void {
    event.preventDefault();
    const argument = new FormData(event.currentTarget).get("argument");
    change(post("faults", { fault: argument ? `${name}=${argument}` : name }));
  }

  const listed = available.length > 0 ? available : set.map(({ name }) => ({ name, usage: name, does: "" }));
  return (
    <>
      <ul class="scrolls cards">
        {listed.map(({ name, usage, does }) => {
          const status = set.find((fault) => fault.name === name);
          return (
            <li key={name}>
              <code>{name}</code>
              <p class="dim">{does.replaceAll("`", "")}</p>
              {status && <span class={status.spent ? "chip" : "chip warning"}>{describe(status)}</span>}
              {onChange && status && (
                <button
                  type="button"
                  aria-label={`Clear ${name}`}
                  onClick={() => change(remove("faults", { fault: name }))}
                >
                  Clear
                </button>
              )}
              {onChange && (
                <form onSubmit={(event) => submit(event, name)}>
                  {usage !== name && (
                    <input name="argument" aria-label={`Argument of ${name}`} placeholder={/=(\w+)/.exec(usage)?.[1]} />
                  )}
                  <button type="submit" aria-label={`Set ${name}`}>
                    Set
                  </button>
                </form>
              )}
            </li>
          );
        })}
      </ul>
      <div class="foot">
        <output class={refusal ? "bad" : "dim"}>{refusal || summarise(set)}</output>
        {onChange && (
          <button type="button" onClick={() => change(remove("faults"))}>
            Clear all
          </button>
        )}
      </div>
    </>
  );
}

function describe({ fired, spent, holding }: FaultStatus): string {
  if (holding) return "active, and holding the client up";
  if (spent) return "has fired, and is over";
  return fired ? "has fired, and is still active" : "yet to fire";
}

function summarise(set: readonly FaultStatus[]): string {
  const active = set
    .filter(({ spent }) => !spent)
    .map(({ name, argument }) => (argument ? `${name}=${argument}` : name));
  return active.length > 0 ? `Set: ${active.join(", ")}` : "No fault is set.";
}
