import assert from "node:assert";
import test from "node:test";
import { run } from "recallcheck";

test("memory holds", () => {
  const flags = ["--server", "redis", "--model", "models/memory.yaml", "--first"];
  const { status, stdout, stderr } = run(["check", "--exec", "node memory-adapter.mjs", ...flags], {
    cwd: new URL(".", import.meta.url),
    replay: "node --test memory.test.mjs  # runs {} first",
    // Only for a package that is linked from a checkout. RECALLCHECK_JAR names another.
    jar: "{{jar}}",
  });
  assert.ok(status === 0, `\n${stdout}${stderr}`);
  console.log(stdout);
});
