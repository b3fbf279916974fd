import { render } from "preact";
import { App } from "./app.tsx";
import "./styles/base.css";
import "./styles/shell.css";
import "./styles/stage.css";
import "./styles/elements.css";
import "./styles/journal.css";
import "./styles/console.css";

render(<App />, document.body);
