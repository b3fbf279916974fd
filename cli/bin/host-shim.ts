import { joinRun } from "../../kit/exec/shim.ts";

// The scripts that `exec` puts on a studio's PATH run this, which loads nothing else so that it starts quickly.
const [address = "", ...args] = process.argv.slice(2);
await joinRun(address, args);
