// The `recallcheck` command, with the real jar, which RECALLCHECK_JAR names.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../src/cli.js", import.meta.url));

function emptyFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "recallcheck-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

function isRunning(pid) {
  return /^\s*[^\sZ]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid]).stdout.toString());
}

/** The limit only keeps a broken test from hanging. */
async function eventually(condition) {
  for (let tries = 0; !condition(); tries++) {
    assert.ok(tries < 1000, String(condition));
    await sleep(50);
  }
}

for (const [variable, value, cause] of [
  ["JAVA_HOME", "nowhere", /needs Java 17 or later, but found no/],
  ["RECALLCHECK_JAR", "missing.jar", /missing\.jar, which is not a file/],
  ["RECALLCHECK_JAR", "", /has no jar/],
  ["RECALLCHECK_JAVA_OPTS", "-Dos.name=Windows", /WSL 2/],
]) {
  test(`${variable}=${value} stops a check with its cause`, (t) => {
    const { status, stderr } = spawnSync(CLI, ["check", "--exec", "node", "--server", "redis"], {
      cwd: emptyFolder(t),
      env: { ...process.env, [variable]: value },
      encoding: "utf8",
    });
    assert.match(stderr, cause);
    assert.equal(status, 2);
  });
}

for (const signal of ["SIGTERM", "SIGKILL"]) {
  test(`${signal} leaves no process behind`, async (t) => {
    const cwd = emptyFolder(t);
    const pids = join(cwd, "pids");
    const layer = fileURLToPath(new URL("layers/noting.js", import.meta.url));
    const words = ["check", "--exec", `node '${layer}'`, "--server", "none", "--time", "3m"];
    const command = spawn(CLI, words, { cwd, stdio: "ignore" });
    t.after(() => command.kill());
    await eventually(() => existsSync(pids));
    const family = readFileSync(pids, "utf8").split(" ");
    assert.ok(family.every(isRunning));
    command.kill(signal);
    await once(command, "exit");
    await eventually(() => !family.some(isRunning));
  });
}
