import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { packagePath } from "../../platform/package-path.ts";
import { shellLine, shellWord } from "../../platform/shell-words.ts";
import { ADDRESS_VARIABLE } from "./shim.ts";

const NO_REAL_LUDIC = "ludic: only ui-preview is emulated, and there is no real ludic on the PATH";

function shellScripts(start: string, path: string): Record<string, string> {
  return {
    "ludic-ui-preview": `#!/bin/sh\nexec ${start} "$@"\n`,
    ludic: [
      "#!/bin/sh",
      `if [ "$1" = ui-preview ]; then shift; exec ${start} "$@"; fi`,
      `real=$(PATH=${shellWord(path)}; command -v ludic) && exec "$real" "$@"`,
      `echo "${NO_REAL_LUDIC}" >&2`,
      "exit 127\n",
    ].join("\n"),
  };
}

/** cmd.exe reads a script in the console's code page, so whatever may hold other letters comes from the environment. */
const CMD_SCRIPTS = {
  "ludic-ui-preview.cmd": "@%UNDERSTUDY_SHIM% %*\r\n",
  "ludic.cmd": [
    "@echo off",
    'if "%~1"=="ui-preview" goto host',
    "setlocal",
    'set "PATH=%UNDERSTUDY_REAL_PATH%"',
    'for %%e in (.exe .com .cmd .bat) do for %%p in (ludic%%e) do if not "%%~$PATH:p"=="" goto real',
    `echo ${NO_REAL_LUDIC} 1>&2`,
    "exit /b 127",
    ":real",
    "ludic %*",
    "exit /b",
    ":host",
    "%UNDERSTUDY_SHIM% %*\r\n",
  ].join("\r\n"),
};

/** Writes `ludic` and `ludic-ui-preview` into a folder, and gives the variables with which a command finds them. */
export function writeShims(folder: string, address: string): NodeJS.ProcessEnv {
  const isWindows = process.platform === "win32";
  const start = shellLine([process.execPath, packagePath("dist", "host-shim.js"), address]);
  // Windows spells it `Path`, and a second variable that differs only in case would be dropped.
  const pathName = (isWindows && Object.keys(process.env).find((name) => /^path$/i.test(name))) || "PATH";
  const path = process.env[pathName] ?? "";
  for (const [name, script] of Object.entries(isWindows ? CMD_SCRIPTS : shellScripts(start, path))) {
    writeFileSync(join(folder, name), script, { mode: 0o755 });
  }
  return {
    [pathName]: folder + delimiter + path,
    [ADDRESS_VARIABLE]: address,
    ...(isWindows && { UNDERSTUDY_SHIM: start, UNDERSTUDY_REAL_PATH: path }),
  };
}
