import type { StudioRule } from "./rule.ts";
import type { Exchange, Story } from "./story.ts";

/** The settings that a host has been given, and that no other rule would miss. */
class Settings {
  readonly #given = new Set<string>();

  constructor(readonly story: Story) {}

  add({ name, subject }: Exchange): void {
    if (name === "viewport" || name === "font" || name === "locale") this.#given.add(name);
    if (name === "locale" && (subject === "" || subject === "en")) this.#given.delete(name);
    if (name === "model") this.#given.add(`model ${subject}`);
  }

  /** Of the models, only the shown class's is sure to be needed. */
  lackedBy(other: Settings): string[] {
    const needed = ["viewport", "font", "locale", `model ${this.story.shown}`];
    return needed.filter((each) => this.#given.has(each) && !other.#given.has(each));
  }
}

export const incompleteRestart: StudioRule = {
  name: "incomplete-restart",
  finds: "The host that replaced a dead one was never sent its `viewport`, `font`, `locale` or `model`",
  watch(report) {
    let lastDead: Settings | undefined;
    return {
      watchHost(story) {
        const [settings, dead] = [new Settings(story), lastDead];
        lastDead = undefined;
        return {
          exchange: (exchange) => settings.add(exchange),
          died() {
            lastDead = settings;
          },
          finish() {
            const lacking = dead?.story.shown === story.shown ? dead.lackedBy(settings) : [];
            for (const each of lacking)
              report(`a host died, and the next was never sent ${each}; send everything again`);
          },
        };
      },
    };
  },
};
