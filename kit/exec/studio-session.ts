import { parseArgs } from "node:util";
import type { ShownFrame } from "../../host/host.ts";
import type { LinePlacer } from "../../layout/index.ts";
import { loadLinePlacer } from "../../layout/node/load-yoga.ts";
import { shellLine } from "../../platform/shell-words.ts";
import type { DialectName } from "../../protocol/dialect-table.ts";
import type { Endpoint, Interceptor, Send } from "../chain/chain.ts";
import { OurHost } from "../endpoints/our-host.ts";
import { DEFAULT_TARGET_TIMEOUT_MS } from "../endpoints/target.ts";
import { TargetHost } from "../endpoints/target-host.ts";
import { DEATH_STATUS } from "../faults/preview-faults.ts";
import { serveStdio } from "../serve/stdio.ts";
import { HostSession, hostInstruments } from "../session/host-session.ts";
import type { SessionOptions, Wiring } from "../session/session.ts";
import type { Viewer } from "../trace/viewer.ts";
import { HostPool } from "./host-pool.ts";
import { writeShims } from "./shim-scripts.ts";
import { type Shim, ShimServer } from "./shim-server.ts";

export interface StudioSessionOptions extends SessionOptions {
  /** An empty folder for the shims and their socket. */
  readonly dir: string;
  readonly dialect: DialectName;
  /** The font folder of each host that is started without `--font`. */
  readonly font?: string | undefined;
  /** The shell command that starts each host, in the place of ours. It gets the studio's arguments. */
  readonly target?: string | undefined;
  readonly timeoutMs?: number | undefined;
}

const HOST_OPTIONS = { font: { type: "string" }, "no-default-font": { type: "boolean" } } as const;

/** Every host that a studio starts, in turn or at once, behind one chain: one journal, one lint and one set of faults. */
export class StudioSession extends HostSession<HostPool> {
  /** The variables that lead a command to these hosts. It is known once the session is open. */
  environment: NodeJS.ProcessEnv = {};
  readonly #options: StudioSessionOptions;
  readonly #dead = new Set<number | undefined>();
  #server: ShimServer | undefined;
  /** One Yoga serves all our hosts, which makes each quicker to start. */
  #lines: Promise<LinePlacer> | undefined;
  #hostsStarted = 0;

  constructor(options: StudioSessionOptions) {
    super(hostInstruments(options.dialect, options), options);
    this.#options = options;
  }

  override get target(): string | undefined {
    return this.#options.target;
  }

  /** The last frame of the host that the studio asked last. */
  get lastFrame(): ShownFrame | undefined {
    const { latest } = this.endpoint;
    return latest instanceof OurHost ? latest.host.lastFrame : undefined;
  }

  protected override async openEndpoint(): Promise<HostPool> {
    return new HostPool();
  }

  protected override async openViewer(): Promise<Viewer> {
    if (this.target === undefined) return new (await import("../trace/host-viewer.ts")).HostViewer(this);
    return new (await import("../trace/target-host-viewer.ts")).TargetHostViewer(this, this.instruments.onProblem);
  }

  protected override async acquire(): Promise<void> {
    if (this.#server) return;
    const { dir } = this.#options;
    this.#server = new ShimServer(
      dir,
      (shim) => this.#serveShim(shim),
      (message) => this.fail(message),
    );
    await this.#server.listen();
    this.environment = writeShims(dir, this.#server.address);
  }

  protected override async release(): Promise<void> {
    await this.#server?.close();
  }

  protected override wire(): Wiring {
    const wiring = super.wire();
    return { ...wiring, beforeFaults: [this.#containDeath, ...wiring.beforeFaults] };
  }

  /** A death ends one host, and the session goes on. */
  readonly #containDeath: Interceptor = (call, respond, next) =>
    next(call, (reply) => {
      if (reply.endsPeer) this.#dead.add(call.host);
      respond(reply.endsPeer ? { ...reply, endsPeer: false } : reply);
    });

  async #serveShim(shim: Shim): Promise<number> {
    const number = ++this.#hostsStarted;
    const pool = this.endpoint;
    const host = await this.#openHost(shim);
    const hasDied = () => this.#dead.has(number);
    const send: Send = (call, respond) => this.exchange({ host: number, ...call }, respond);
    pool.add(number, host);
    this.lint?.beginHost(number, shim.folder, this.addedRequests);
    const served = {
      send,
      finished: host.finished,
      get hasEnded() {
        return hasDied() || host.hasEnded;
      },
    };
    await Promise.race([serveStdio(served, shim.streams), shim.gone]);
    await pool.remove(number);
    const ending = hasDied() ? "died" : "closed";
    this.lint?.endHost(number, this.isResetting ? "abandoned" : ending);
    const ownStatus = host instanceof TargetHost ? host.ending?.status : undefined;
    return ownStatus || (hasDied() ? DEATH_STATUS : 0);
  }

  async #openHost({ folder, args, streams }: Shim): Promise<Endpoint> {
    const { dialect, target, timeoutMs = DEFAULT_TARGET_TIMEOUT_MS } = this.#options;
    // `ludic ui-preview` and our own bins leave the subcommand's name before the host's arguments.
    const given = args[0] === "ui-preview" ? args.slice(1) : args;
    const ownArgs =
      this.#options.font === undefined || given.includes("--font") ? given : ["--font", this.#options.font, ...given];
    if (target) {
      const onProblem = (message: string) => void streams.stderr(`${message}\n`);
      const command = `${target} ${shellLine(ownArgs)}`.trimEnd();
      return new TargetHost(command, { timeoutMs, folder, onProblem, onFailure: (message) => this.fail(message) });
    }
    // The real host ignores the arguments that it does not know.
    const { values } = parseArgs({ args: [...ownArgs], options: HOST_OPTIONS, strict: false });
    this.#lines ??= loadLinePlacer();
    return OurHost.open({
      lines: await this.#lines,
      dialect,
      folder,
      additions: this.plugins,
      font: typeof values.font === "string" ? values.font : undefined,
      defaultFont: !values["no-default-font"],
      onProblem: (message) => void streams.stderr(`ui-preview: ${message}\n`),
    });
  }
}
