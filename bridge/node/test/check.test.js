// Node layers under the real jar, which RECALLCHECK_JAR names, on a real Redis.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { run } from "recallcheck";

function check(t, layer, ...flags) {
  const out = mkdtempSync(join(tmpdir(), "recallcheck-"));
  t.after(() => rmSync(out, { recursive: true }));
  const words = ["check", "--exec", `node layers/${layer}`, "--seed", "1", "--out", out, "--json"];
  const { stdout, stderr } = run([...words, ...flags], { cwd: new URL(".", import.meta.url) });
  assert.ok(stdout, stderr);
  return JSON.parse(stdout);
}

test("the manual's adapter loses a write in three steps", (t) => {
  const read = (file) => readFileSync(new URL(file, import.meta.url), "utf8");
  assert.ok(read("../../../docs/node.md").includes(read("layers/get-then-set.js")));
  const summary = check(t, "get-then-set.js", "--server", "redis", "--scenarios", "200", "--first");
  const [{ anomaly, steps, replays, reproduced }] = summary.findings;
  assert.deepEqual([anomaly, steps, reproduced], ["lost-write", 3, replays]);
});

test("the sweep alone finds that lost write", (t) => {
  const summary = check(t, "get-then-set.js", "--server", "redis", "--search", "sweep", "--first");
  assert.equal(summary.findings[0].anomaly, "lost-write");
  assert.ok(summary.sweep.run > 0);
});

test("a correct embedded store passes, with the embedder's vectors", (t) => {
  const summary = check(t, "embedded.js", "--server", "none", "--scenarios", "15");
  assert.equal(summary.verdict, "pass", summary.text);
});
