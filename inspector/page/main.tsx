import { render } from "preact";
import { App } from "./app.tsx";
import "./styles/base.css";
import "./styles/shell.css";
import "./styles/stage.css";
import "./styles/elements.css";
import "./styles/journal.css";
import "./styles/console.css";

// A trace file is this page with a run's recording inside it.
const recording = document.getElementById("trace");
recording?.remove();
render(<App traceInFile={recording ? JSON.parse(recording.textContent) : undefined} />, document.body);
