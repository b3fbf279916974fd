import type { TargetedSubmitEvent } from "preact";
import { useState } from "preact/hooks";
import type { FaultList } from "../../api.ts";
import { get, messageOf, post, remove } from "../requests.ts";
import { useLatest } from "../use-latest.ts";

/** `lastSeq` moves when a fault fires. */
export function Faults({ lastSeq }: { lastSeq: number }) {
  const [said, setSaid] = useState({ text: "", tone: "dim", serial: 0 });
  const faults = useLatest(`${lastSeq} ${said.serial}`, () => get<FaultList>("faults"), 10);

  function report(request: Promise<unknown>, success: string): void {
    const say = (text: string, tone: string) => setSaid(({ serial }) => ({ text, tone, serial: serial + 1 }));
    request.then(
      () => say(success, "dim"),
      (error) => say(messageOf(error), "bad"),
    );
  }

  function set(event: TargetedSubmitEvent<HTMLFormElement>, name: string): void {
    event.preventDefault();
    const argument = new FormData(event.currentTarget).get("argument");
    const fault = argument ? `${name}=${argument}` : name;
    report(post("faults", { fault }), `${fault} is set.`);
  }

  return (
    <>
      <ul class="scrolls cards">
        {faults?.available.map(({ name, usage, does }) => (
          <li key={name}>
            <code>{name}</code>
            <p class="dim">{does.replaceAll("`", "")}</p>
            {faults.unfired.includes(name) && <span class="chip warning">yet to fire</span>}
            <form onSubmit={(event) => set(event, name)}>
              {usage !== name && (
                <input name="argument" aria-label={`Argument of ${name}`} placeholder={/=(\w+)/.exec(usage)?.[1]} />
              )}
              <button type="submit" aria-label={`Set ${name}`}>
                Set
              </button>
            </form>
          </li>
        ))}
      </ul>
      <div class="foot">
        <output class={said.tone}>{said.text}</output>
        <button type="button" onClick={() => report(remove("faults"), "No fault is set.")}>
          Clear all
        </button>
      </div>
    </>
  );
}
