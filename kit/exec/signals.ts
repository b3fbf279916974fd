export { statusOfSignal, withStopSignals } from "../../platform/signals.ts";
