// A very small studio. It shows a project's story through a ui-preview host, and keeps the result in `view`.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Host, HostDied, portable, wordsOf } from "./host.mjs";

const FRAME_SECONDS = 1 / 60;
const SHOWN_STYLES = ["font-size", "color", "opacity"];

export class Studio {
  /** What the user sees: the last frame's texts and pictures, and a log of what the component did. */
  view = { texts: [], pictures: [], log: [] };
  #files = new Map();
  #story;
  #host;
  #seconds = 0;

  static async open(folder) {
    const studio = new Studio(folder);
    await studio.restart();
    return studio;
  }

  constructor(folder) {
    this.#story = JSON.parse(readFileSync(join(folder, "story.json"), "utf8"));
    for (const path of readdirSync(folder, { recursive: true }).filter((name) => /\.(xml|lss|po)$/.test(name))) {
      this.#files.set(path.replaceAll("\\", "/"), portable(readFileSync(join(folder, path), "utf8")));
    }
  }

  /** Starts the story afresh. The request `reset` is not enough: the real host keeps what was `set` through it. */
  async restart() {
    this.#host?.close();
    this.#host = new Host();
    const [, , version] = wordsOf((await this.#host.ask("hello")).at(-1));
    if (version !== "1") {
      this.close();
      throw new Error(`the host speaks version ${version} of the protocol, and this studio version 1`);
    }
    await this.#sendStory();
    await this.frame();
  }

  /** The user has saved a file. */
  async edit(path, change) {
    this.#files.set(path, portable(change(this.#files.get(path))));
    // The real host never forgets a name's first keyframes.
    if (this.#files.get(path).includes("@keyframes")) return this.restart();
    await this.#sendSources();
    await this.frame();
  }

  async setLanguage(language) {
    this.#story.language = language;
    await this.#sendLanguage();
    await this.frame();
  }

  async click(id) {
    const { x, y, w, h } = await this.inspect(id);
    for (const buttons of [1, 0]) await this.#input("pointer", x + w / 2, y + h / 2, buttons);
    await this.frame();
  }

  async press(...keys) {
    for (const key of keys) await this.#input("key", key);
    await this.frame();
  }

  async pressPad(button) {
    for (const isDown of [1, 0]) await this.#input("pad", button, isDown);
  }

  async inspect(id) {
    const lines = (await this.#host.ask("box", id)).map(wordsOf);
    const [x, y, w, h] = lines
      .find(([kind]) => kind === "box")
      .slice(2)
      .map(Number);
    const styles = lines.filter(([kind, name]) => kind === "style" && SHOWN_STYLES.includes(name));
    return { x, y, w, h, style: Object.fromEntries(styles.map(([, name, value]) => [name, value])) };
  }

  /** If the host dies, another takes its place, and the story begins again. */
  async frame() {
    this.#seconds += FRAME_SECONDS;
    try {
      this.#show(await this.#host.ask("frame", this.#seconds));
    } catch (error) {
      if (!(error instanceof HostDied)) throw error;
      await this.restart();
    }
  }

  close() {
    this.#host.close();
  }

  /** A host looks at its input only in a frame, so each change gets one. */
  async #input(kind, ...args) {
    await this.#host.ask(`input ${kind}`, ...args);
    await this.frame();
  }

  async #sendStory() {
    const { root, viewport, natives, atlases, models, calls } = this.#story;
    await this.#host.ask("viewport", ...viewport);
    for (const native of natives) await this.#host.ask("native", ...native);
    for (const atlas of atlases) await this.#host.ask("atlas", ...atlas);
    await this.#sendLanguage();
    await this.#sendSources();
    for (const [name, model] of Object.entries(models)) await this.#host.ask("model", name, model);
    for (const [name, answers] of Object.entries(calls)) await this.#host.ask("calls", name, answers);
    await this.#host.ask("show", root);
  }

  async #sendLanguage() {
    const path = `lang/${this.#story.language}.po`;
    await this.#host.ask("file", path, this.#files.get(path));
    await this.#host.ask("locale", path);
  }

  /** Every shared sheet is sent again, since the real host keeps one whose import has changed. */
  async #sendSources() {
    for (const path of this.#story.sheets) await this.#host.ask("file", path, this.#files.get(path));
    for (const [name, stem] of Object.entries(this.#story.components)) {
      const paths = [`${stem}.xml`, `${stem}.lss`];
      await this.#host.ask("load", name, ...paths.map((path) => this.#files.get(path)), ...paths);
    }
  }

  /** A later host may add lines of other kinds, which are passed over. */
  #show(lines) {
    Object.assign(this.view, { texts: [], pictures: [] });
    for (const [kind, ...words] of lines.map(wordsOf)) {
      if (kind === "text") this.view.texts.push(words[6]);
      else if (kind === "image") this.view.pictures.push(words[1]);
      else if (kind === "native") this.view.pictures.push(words[0]);
      else if (kind === "emit") this.view.log.push(words[0]);
      else if (kind === "err") this.view.log.push(`error: ${words[3]}`);
    }
  }
}
