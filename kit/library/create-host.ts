import type { Host, ShownFrame } from "../../host/host.ts";
import { OurHost, type OurHostOptions } from "../endpoints/our-host.ts";
import { HostSession, hostInstruments } from "../session/host-session.ts";
import { INSTRUMENT_OPTIONS, type InstrumentOptions } from "../session/instruments.ts";
import { chosenDialect, type OptionNames, refuseUnknownOptions } from "../session/options.ts";
import type { SessionOptions } from "../session/session.ts";
import type { Viewer } from "../trace/viewer.ts";

export interface CreateHostOptions extends Omit<OurHostOptions, "lines" | "additions">, InstrumentOptions {}

const OPTIONS: OptionNames<CreateHostOptions> = {
  ...INSTRUMENT_OPTIONS,
  dialect: true,
  font: true,
  defaultFont: true,
  folder: true,
};

/** Starts a ui-preview host in this process. */
export async function createHost(options: CreateHostOptions = {}): Promise<TestHost> {
  refuseUnknownOptions("createHost", options, OPTIONS);
  return new TestHost(options).start();
}

export class TestHost extends HostSession<OurHost> {
  readonly #options: OurHostOptions;

  constructor(options: OurHostOptions & SessionOptions) {
    const dialect = chosenDialect(options.dialect);
    super(hostInstruments(dialect, options), options);
    this.#options = { ...options, dialect };
    this.folder = options.folder ?? "";
  }

  /** @internal What the host itself is asked passes the journal, lint and the faults by. `reset` replaces it. */
  get host(): Host {
    return this.endpoint.host;
  }

  get lastFrame(): ShownFrame | undefined {
    return this.host.lastFrame;
  }

  /** @internal */
  protected override async openViewer(): Promise<Viewer> {
    const { HostViewer } = await import("../trace/host-viewer.ts");
    return new HostViewer(this, this.#options.folder);
  }

  protected override openEndpoint(): Promise<OurHost> {
    return OurHost.open({ ...this.#options, additions: this.plugins });
  }
}
