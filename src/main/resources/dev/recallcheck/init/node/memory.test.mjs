import assert from "node:assert";
import { spawnSync } from "node:child_process";
import test from "node:test";

// On another machine, set RECALLCHECK_JAR to the runnable jar there.
const jar = process.env.RECALLCHECK_JAR ?? "{{jar}}";

test("memory holds", () => {
  const java = ["-Drecallcheck.replay=node --test memory.test.mjs  # runs {} first", "-jar", jar];
  const flags = ["--server", "redis", "--model", "models/memory.yaml", "--first"];
  const { error, status, stdout, stderr } = spawnSync(
    "java",
    [...java, "check", "--exec", "node memory-adapter.mjs", ...flags],
    { cwd: new URL(".", import.meta.url), encoding: "utf8" },
  );
  assert.ifError(error);
  assert.ok(status === 0, `\n${stdout}${stderr}`);
  console.log(stdout);
});
