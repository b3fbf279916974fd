import type { TargetedKeyboardEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import type { CommandHelp } from "../../api.ts";

const MAX_ROWS = 6;

interface PromptProps {
  readonly commands: readonly CommandHelp[];
  /** What has been sent, oldest first. */
  readonly history: readonly string[];
  readonly placeholder: string;
  readonly onSend: (text: string) => void;
}

export function Prompt({ commands, history, placeholder, onSend }: PromptProps) {
  const [text, setText] = useState("");
  /** How far back in the history the text is from; 0 once it has been typed in. */
  const [back, setBack] = useState(0);
  const field = useRef<HTMLTextAreaElement>(null);
  const lastLine = text.slice(text.lastIndexOf("\n") + 1);
  const word = lastLine.trim().split(/\s/)[0]?.toLowerCase() ?? "";
  const command = commands.find(({ name }) => name === word);
  const completions = word && !command && word === lastLine ? commands.filter(({ name }) => name.startsWith(word)) : [];

  function write(written: string, stepsBack = 0): void {
    setText(written);
    setBack(stepsBack);
  }

  function complete({ name }: CommandHelp): void {
    write(`${text.slice(0, -lastLine.length)}${name} `);
    field.current?.focus();
  }

  function submit(event: Event): void {
    event.preventDefault();
    if (text.trim() !== "") onSend(text.trim());
    write("");
  }

  function onKeyDown(event: TargetedKeyboardEvent<HTMLTextAreaElement>): void {
    const { key, shiftKey, isComposing } = event;
    const to = back + (key === "ArrowUp" ? 1 : -1);
    const recalls = /^Arrow(Up|Down)$/.test(key) && (text === "" || back > 0) && to >= 0 && to <= history.length;
    if (key === "Enter" && !shiftKey && !isComposing) submit(event);
    else if (key === "Tab" && !shiftKey && completions[0]) complete(completions[0]);
    else if (recalls) write(history[history.length - to] ?? "", to);
    else return;
    event.preventDefault();
  }

  return (
    <form class="prompt" onSubmit={submit}>
      <div class="hints">
        {command && <Help command={command} />}
        {completions.map((each) => (
          <button key={each.name} type="button" tabIndex={-1} title={each.description} onClick={() => complete(each)}>
            {each.name}
          </button>
        ))}
      </div>
      <textarea
        ref={field}
        aria-label="Requests to send"
        placeholder={placeholder}
        rows={Math.min(MAX_ROWS, text.split("\n").length)}
        spellcheck={false}
        autocapitalize="off"
        value={text}
        onInput={(event) => write(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <button type="submit" class="primary">
        Send
      </button>
    </form>
  );
}

function Help({ command: { description, usage, params } }: { command: CommandHelp }) {
  return (
    <>
      {usage && <code>{usage}</code>}
      {Object.entries(params).map(([name, meaning]) => (
        <code key={name} title={meaning}>
          {name}
        </code>
      ))}
      <span class="dim">{description.replaceAll("`", "")}</span>
    </>
  );
}
