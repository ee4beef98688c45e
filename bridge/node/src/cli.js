#!/usr/bin/env node
// The `recallcheck` command.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { command, exitCode } from "./jar.js";

try {
  const { program, words, env } = command(process.argv[1], process.argv.slice(2));
  const java = spawn(program, words, { env, stdio: "inherit" });
  // Node cannot exec, so it stays until Java has tidied up.
  for (const signal of /** @type {const} */ (["SIGHUP", "SIGINT", "SIGTERM"])) {
    process.on(signal, () => java.kill(signal));
  }
  const [status, signal] = await once(java, "exit");
  process.exitCode = exitCode(status, signal);
} catch (error) {
  console.error(`recallcheck: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 2;
}
