// A proposal for version 2 of ui-preview: delta frames, and a gauge that can be turned.

/** @type {import("understudy").Plugin} */
export default function uiPreview2(use) {
  deltaFrames(use);
  gauges(use);
}

/**
 * `delta [<t>]` is `frame [<t>]`, except that `same <from> <count>` stands for that many draw lines of the last delta,
 * counted from 0. `hello` starts afresh, so the first delta after it is whole.
 */
function deltaFrames(use) {
  let last = [];

  use.request("hello", async (request, next) => {
    last = [];
    const reply = await next(request);
    return { ...reply, terminal: reply.terminal.replace("ui-preview 1", "ui-preview 2") };
  });

  async function delta(request, next) {
    const reply = await next(request.line.replace("delta", "frame"));
    const end = reply.lines.lastIndexOf("end");
    if (end < 0) return reply;
    const drawn = reply.lines.slice(1, end);
    const lines = [reply.lines[0], ...compress(drawn, last), ...reply.lines.slice(end)];
    last = drawn;
    return { ...reply, lines };
  }
  use.request("delta", delta, { description: "As frame, but it leaves out what the last delta had" });
}

function compress(drawn, last) {
  const placeOf = new Map(last.map((line, index) => [line, index]));
  const lines = [];
  for (let at = 0; at < drawn.length; ) {
    const from = placeOf.get(drawn[at]);
    let count = 1;
    while (at + count < drawn.length && drawn[at + count] === last[from + count]) count++;
    lines.push(from === undefined ? drawn[at] : `same ${from} ${count}`);
    at += count;
  }
  return lines;
}

/** The studio's half: the whole list of draw lines, from those of a delta and the whole list before it. */
export function expand(lines, last) {
  return lines.flatMap((line) => {
    const [kind, from, count] = line.split(" ");
    return kind === "same" ? last.slice(Number(from), Number(from) + Number(count)) : line;
  });
}

/** `<gauge value="0.7"/>` is drawn as `gauge <x> <y> <w> <h> <value> <degrees> <rgb> <a>`: a dial, turned by `rotate`. */
function gauges(use) {
  use.property("rotate", { inherited: false });

  use.tag("gauge", {
    size: { width: 64, height: 64 },
    draw({ box, color, opacity, attribute, property }) {
      const value = Math.min(Math.max(Number(attribute("value")) || 0, 0), 1);
      const degrees = Number.parseFloat(property("rotate")) || 0;
      return [`gauge ${box.x} ${box.y} ${box.w} ${box.h} ${value} ${degrees} ${color} ${opacity}`];
    },
  });

  use.painter("gauge", (canvas, words) => {
    const [x, y, w, h, value, degrees, , opacity] = words.map(Number);
    const radius = Math.min(w, h) * 0.4;
    const arc = (turns, alpha) => {
      canvas.globalAlpha = alpha * opacity;
      canvas.beginPath();
      canvas.arc(0, 0, radius, 0, turns * 2 * Math.PI);
      canvas.stroke();
    };
    canvas.translate(x + w / 2, y + h / 2);
    canvas.rotate(((degrees - 90) * Math.PI) / 180);
    canvas.strokeStyle = words[6];
    canvas.lineWidth = radius / 2;
    arc(1, 0.25);
    arc(value, 1);
  });
}
