import type { Host, ShownFrame } from "../../host/host.ts";
import { DEFAULT_DIALECT, DIALECT_NAMES } from "../../protocol/dialect-table.ts";
import { OurHost, type OurHostOptions } from "../endpoints/our-host.ts";
import { HostSession, hostInstruments } from "../session/host-session.ts";
import type { InstrumentOptions } from "../session/instruments.ts";
import { checkChoice } from "../session/options.ts";

export interface CreateHostOptions extends OurHostOptions, InstrumentOptions {}

/** Starts a ui-preview host in this process. */
export async function createHost(options: CreateHostOptions = {}): Promise<TestHost> {
  return new TestHost(options).start();
}

export class TestHost extends HostSession<OurHost> {
  readonly #options: OurHostOptions;

  constructor(options: CreateHostOptions) {
    const dialect = checkChoice("dialect", options.dialect ?? DEFAULT_DIALECT, DIALECT_NAMES);
    super(hostInstruments(dialect, options));
    this.#options = { ...options, dialect };
  }

  /** @internal What the host itself is asked passes the journal, lint and the faults by. `reset` replaces it. */
  get host(): Host {
    return this.endpoint.host;
  }

  get lastFrame(): ShownFrame | undefined {
    return this.host.lastFrame;
  }

  protected override openEndpoint(): Promise<OurHost> {
    return OurHost.open(this.#options);
  }
}
