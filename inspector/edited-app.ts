import { sep } from "node:path";
import { check } from "../kit/check/check.ts";
import type { TestEngine } from "../kit/library/create-engine.ts";
import type { Viewer } from "../kit/trace/viewer.ts";
import { messageOf } from "../protocol/refusal.ts";
import { watchApp } from "./watch-app.ts";

/** The app of our own engine, while a person edits its files. */
export class EditedApp {
  readonly game: TestEngine;
  /** Why the last edit was not loaded. */
  mistakes: readonly string[] = [];
  /** How many times a file has been saved. */
  edits = 0;
  stopWatching = (): void => {};
  readonly #viewer: Viewer;
  #checked: readonly string[] | undefined;

  constructor(game: TestEngine, viewer: Viewer) {
    this.game = game;
    this.#viewer = viewer;
    game.onEntry(({ type }) => {
      if (type !== "reset") return;
      this.mistakes = [];
      this.#checked = undefined;
    });
  }

  /** What `understudy check` finds in the files as they are now. It is run only when someone asks. */
  get checked(): readonly string[] {
    this.#checked ??= checkFolder(this.game.app);
    return this.#checked;
  }

  watch(): void {
    this.stopWatching = watchApp(
      this.game.app,
      (changesUi) => {
        this.edits++;
        const before = this.#checked;
        this.#checked = undefined;
        // A client's screenshot may land among the pictures, so one is loaded only if it mends or makes a mistake.
        if (changesUi || (before && before.join() !== this.checked.join())) this.reload();
      },
      (message) => this.game.engine.report("engine", message),
    );
  }

  /** Reads the app's templates and sheets again, and gives the mistakes that kept them from being used. */
  reload(): readonly string[] {
    this.#checked = undefined;
    this.mistakes = this.game.reload();
    this.#viewer.rereadPictures?.();
    return this.mistakes;
  }
}

function checkFolder(folder: string): string[] {
  const prefixes = [folder + sep, `${folder.replaceAll(sep, "/")}/`];
  const withinFolder = (text: string) => prefixes.reduce((shorter, prefix) => shorter.replaceAll(prefix, ""), text);
  try {
    return check(folder).mistakes.map(({ text }) => withinFolder(text));
  } catch (error) {
    return [withinFolder(messageOf(error))];
  }
}
