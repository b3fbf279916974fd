import type { CommandLine } from "../../platform/process-tree.ts";
import type { DialectName } from "../../protocol/dialect-table.ts";
import { ask } from "../chain/chain.ts";
import { loadFont } from "../endpoints/load-font.ts";
import { DEFAULT_TARGET_TIMEOUT_MS } from "../endpoints/target.ts";
import { TargetHost } from "../endpoints/target-host.ts";
import { HostSession, hostInstruments } from "../session/host-session.ts";
import type { SessionOptions } from "../session/session.ts";
import type { Viewer } from "../trace/viewer.ts";

export interface RelayedHostOptions extends SessionOptions {
  /** The command that starts the host. */
  readonly target: CommandLine;
  readonly timeoutMs?: number | undefined;
  /** The dialect is only written into the journal's heading. */
  readonly dialect: DialectName;
  readonly font?: string | undefined;
  /** Where the host is started. Default: the working directory. */
  readonly folder?: string | undefined;
}

/** The chain in front of another implementation's host. */
export class RelayedHost extends HostSession<TargetHost> {
  readonly #options: RelayedHostOptions;

  constructor(options: RelayedHostOptions) {
    super(hostInstruments(options.dialect, options), options);
    this.#options = options;
    this.folder = options.folder ?? "";
  }

  override get target(): string {
    return [this.#options.target].flat().join(" ");
  }

  /** The host's own exit status, once it has ended by itself. */
  get exitStatus(): number | undefined {
    return this.endpoint.ending?.status ?? undefined;
  }

  /** @internal */
  protected override async openViewer(): Promise<Viewer> {
    const { TargetHostViewer } = await import("../trace/target-host-viewer.ts");
    return new TargetHostViewer(this, this.instruments.onProblem);
  }

  protected override async openEndpoint(): Promise<TargetHost> {
    const { target, font, folder, timeoutMs = DEFAULT_TARGET_TIMEOUT_MS, onProblem = () => {} } = this.#options;
    const host = new TargetHost(target, { timeoutMs, folder, onProblem, onFailure: (message) => this.fail(message) });
    const send = async (text: string) => (await ask(host.send, { text, via: "library" })).text;
    if (font !== undefined) await loadFont(font, send, onProblem);
    return host;
  }
}
