import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { CommandHelp, InspectorState } from "../../api.ts";
import { get } from "../requests.ts";
import { useLatest } from "../use-latest.ts";
import { Prompt } from "./prompt.tsx";
import { type Reply, send } from "./send.ts";

const MAX_EXCHANGES = 50;

/** A browser opens only six connections to a server, and the page needs some to follow the run and step frames with. */
const MAX_WAITING = 2;

interface Exchange {
  readonly typed: string;
  readonly replies?: readonly Reply[];
}

const WORDING = {
  engine: {
    placeholder: "ui.tree DEPTH=1",
    guide: "Type a request as CMD KEY=VALUE, or paste a robot_in.txt. Shift+Enter adds another to the batch.",
  },
  host: {
    placeholder: "tree",
    guide: "This is the studio's own host: hello, tree, box and rules only look, but other requests change it.",
  },
};

export function Console({ state, onSent }: { state: InspectorState; onSent: () => void }) {
  const { kind, run, paused, clock } = state;
  const [exchanges, setExchanges] = useState<readonly Exchange[]>([]);
  const [stepsThrough, setStepsThrough] = useState(false);
  const help = useLatest(String(run), () => get<{ commands: CommandHelp[] }>("commands"));
  const log = useRef<HTMLDivElement>(null);
  const standsStill = paused || clock === "manual";
  useLayoutEffect(() => {
    const latest = log.current?.lastElementChild;
    if (latest instanceof HTMLElement) log.current?.scrollTo({ top: latest.offsetTop });
  }, [exchanges]);

  async function exchange(typed: string): Promise<void> {
    const sent = { typed };
    const isFull = exchanges.filter(({ replies }) => !replies).length >= MAX_WAITING;
    setExchanges((before) => [...before, sent].slice(-MAX_EXCHANGES));
    onSent();
    const replies = isFull
      ? [{ ok: false, heading: "not sent: earlier batches are still waiting for their answers", lines: [] }]
      : await send(kind, typed, !(standsStill && stepsThrough));
    setExchanges((before) => before.map((each) => (each === sent ? { typed, replies } : each)));
    onSent();
  }

  return (
    <section class="pane console" aria-label="Console">
      <div class="bar">
        <h2>Console</h2>
        {standsStill && (
          <label title="Run no frame for a batch, so that Step shows it one frame at a time">
            <input type="checkbox" checked={stepsThrough} onChange={() => setStepsThrough(!stepsThrough)} /> Step
            through
          </label>
        )}
      </div>
      <div class="scrolls" role="log" ref={log}>
        {exchanges.length === 0 && <p class="empty">{WORDING[kind].guide}</p>}
        {exchanges.map((each) => (
          <ExchangeView key={each} exchange={each} />
        ))}
      </div>
      <Prompt
        commands={help?.commands ?? []}
        history={exchanges.map(({ typed }) => typed)}
        placeholder={WORDING[kind].placeholder}
        onSend={exchange}
      />
    </section>
  );
}

function ExchangeView({ exchange: { typed, replies } }: { exchange: Exchange }) {
  return (
    <article>
      <pre class="typed">{typed}</pre>
      {replies?.map((reply) => (
        <pre key={reply}>
          <b class={reply.ok ? "good" : "bad"}>{reply.heading}</b>
          {reply.lines.map((line) => `\n${line}`).join("")}
        </pre>
      )) ?? <pre class="dim">waiting for the answer…</pre>}
    </article>
  );
}
