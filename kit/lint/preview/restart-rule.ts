import type { Exchange, HostState } from "./host-state.ts";
import type { StudioRule } from "./rule.ts";

/** The settings that a host has been given, and that no other rule would miss. */
class Settings {
  readonly #given = new Set<string>();

  constructor(readonly state: HostState) {}

  add({ name, subject }: Exchange): void {
    if (name === "viewport" || name === "font" || name === "locale") this.#given.add(name);
    if (name === "locale" && (subject === "" || subject === "en")) this.#given.delete(name);
    if (name === "model") this.#given.add(`model ${subject}`);
  }

  /** Of the models, only the shown class's is sure to be needed. */
  lackedBy(other: Settings): string[] {
    const needed = ["viewport", "font", "locale", `model ${this.state.shown}`];
    return needed.filter((each) => this.#given.has(each) && !other.#given.has(each));
  }
}

export const incompleteRestart: StudioRule = {
  name: "incomplete-restart",
  finds: "The host that replaced a dead one was never sent its `viewport`, `font`, `locale` or `model`",
  watch(report) {
    let lastDead: Settings | undefined;
    return {
      watchHost(state) {
        const [settings, dead] = [new Settings(state), lastDead];
        lastDead = undefined;
        return {
          exchange: (exchange) => settings.add(exchange),
          died() {
            lastDead = settings;
          },
          finish() {
            const lacking = dead?.state.shown === state.shown ? dead.lackedBy(settings) : [];
            for (const each of lacking)
              report(`a host died, and the next was never sent ${each}; send everything again`);
          },
        };
      },
    };
  },
};
