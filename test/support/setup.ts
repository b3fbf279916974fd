import { performance } from "node:perf_hooks";
import { NODE_TIMERS } from "../../engine/node/timers.ts";

// The fast clock passes a client's pause on to the game. On a busy machine a test can take that long without meaning to
// pause, so here only the time that the process spends waiting counts. The bins, which other tests run, count all of it.
NODE_TIMERS.pauseNow = () => performance.nodeTiming.idleTime;
