// The studio's side of the wire: one host process, and its replies.
import { spawn } from "node:child_process";

export class HostDied extends Error {}

/** A word of a reply is a JSON string, or runs to the next space. */
export function wordsOf(line) {
  const words = line.match(/"(?:[^"\\]|\\.)*"|\S+/g) ?? [];
  return words.map((word) => (word.startsWith('"') ? JSON.parse(word) : word));
}

/** Older hosts decode no escape but `\n`, so a file is sent with LF and spaces. */
export function portable(source) {
  return source.replaceAll("\r\n", "\n").replaceAll("\t", "  ");
}

export class Host {
  #child = spawn("ludic ui-preview", { shell: true, stdio: ["pipe", "pipe", "ignore"] });
  #waiting = [];
  #lines = [];
  #unfinishedLine = "";
  #hasEnded = false;

  constructor() {
    // A pipe may cut its output anywhere, even inside a character. The stream's decoder joins the pieces.
    this.#child.stdout.setEncoding("utf8");
    this.#child.stdout.on("data", (text) => {
      const lines = (this.#unfinishedLine + text).split("\n");
      this.#unfinishedLine = lines.pop();
      for (const line of lines) this.#read(line);
    });
    this.#child.stdin.on("error", () => {});
    this.#child.on("close", () => {
      this.#hasEnded = true;
      for (const { reject } of this.#waiting.splice(0)) reject(new HostDied("the host has ended"));
    });
  }

  /** Sends one request, and gives its reply's lines. Every argument is written as JSON. */
  ask(request, ...args) {
    if (this.#hasEnded) return Promise.reject(new HostDied("the host has ended"));
    this.#child.stdin.write(`${[request, ...args.map((arg) => JSON.stringify(arg))].join(" ")}\n`);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  close() {
    this.#child.stdin.end();
  }

  #read(line) {
    this.#lines.push(line);
    const [kind] = line.split(" ", 1);
    if (kind !== "ok" && kind !== "fail") return;
    const { resolve, reject } = this.#waiting.shift();
    const lines = this.#lines.splice(0);
    if (kind === "fail") reject(new Error(wordsOf(line)[1]));
    else resolve(lines);
  }
}
