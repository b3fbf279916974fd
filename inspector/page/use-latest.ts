import { useEffect, useRef, useState } from "preact/hooks";
import { Refused } from "./requests.ts";

/** A request may have been slow only because it waited behind a long run of frames. */
const MAX_REST_MS = 1000;

/**
 * The result of `load`, asked for again whenever `key` changes. One request runs at a time and keys that come meanwhile
 * are skipped. After each it rests `rest` times as long as that took, which bounds its share of the engine's time.
 */
export function useLatest<Result>(key: string | undefined, load: () => Promise<Result>, rest = 1): Result | undefined {
  const [result, setResult] = useState<Result>();
  const job = useRef({ key, load, running: false }).current;
  Object.assign(job, { key, load });

  useEffect(() => {
    async function catchUp(): Promise<void> {
      job.running = true;
      for (let loaded: string | undefined; job.key !== loaded; ) {
        loaded = job.key;
        const start = performance.now();
        if (loaded === undefined) setResult(undefined);
        // If the server has gone, the last result is the best there will be.
        else await job.load().then(setResult, (error) => error instanceof Refused && setResult(undefined));
        await new Promise((rested) => setTimeout(rested, Math.min(MAX_REST_MS, (performance.now() - start) * rest)));
      }
      job.running = false;
    }
    if (key !== undefined && !job.running) catchUp();
  }, [key, job, rest]);

  return key === undefined ? undefined : result;
}
