import { isUtf8 } from "node:buffer";
import { type PreviewEvent, readEvents } from "../../protocol/preview/read-events.ts";
import type { Interceptor } from "../chain/chain.ts";
import { linesOf } from "../chain/preview-calls.ts";
import { originOf, type PreviewWireHappening } from "./happenings.ts";

/** Tells what passes on the ui-preview wire, whichever host is behind it. */
export function watchPreviewWire(tell: (happening: PreviewWireHappening) => void): Interceptor {
  return (call, respond, next) => {
    const origin = Object.assign({}, originOf(call), call.host ? { host: call.host } : {});
    const garbled = call.bytes && !isUtf8(call.bytes) ? { notUtf8: true } : undefined;
    tell({ type: "request", line: call.text, ...garbled, ...origin });
    next(call, (reply) => {
      const lines = linesOf(reply);
      for (const event of eventsIn(lines)) tell({ type: "event", ...event, ...origin });
      const { missingKeys } = reply;
      tell({ type: "answer", lines, ...(missingKeys && { missingKeys }), ...origin });
      respond(reply);
    });
  };
}

function eventsIn(lines: readonly string[]): PreviewEvent[] {
  try {
    // A frame's events come after its `end`, and reading thousands of draw lines to find none would be slow.
    return readEvents(lines.slice(lines.lastIndexOf("end") + 1));
  } catch {
    // Another host may write anything, and one that dies cuts a line short. The `answer` entry has it all.
    return [];
  }
}
