// The helper's side of the protocol, spoken to a real process.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import test from "node:test";

const OPEN = {
  op: "open",
  host: "127.0.0.1",
  port: 1234,
  servers: { chroma: { host: "127.0.0.1", port: 1236, url: "http://127.0.0.1:1236" } },
  namespace: "rc7f3a90",
  dir: "scratch",
  embedder: { url: "http://127.0.0.1:1235/v1", model: "m", dimensions: 16 },
  chat: { url: "http://127.0.0.1:1235/v1", model: "c" },
};
const CHAT = "(context) => ({ append: () => 1n, history: (user, session) => eval(user) })";

const evaluate = (user, fields) => ({ op: "history", user, session: "s", ...fields });

/** Opens an adapter, makes all the calls at once, and returns the answers in the calls' order. */
function talk(factory, calls, { before = "", env = {} } = {}) {
  const child = `import { Conflict, Rejected, serve } from "recallcheck"; ${before}; serve(${factory});`;
  const input = [OPEN, ...calls].map((fields, call) => `${JSON.stringify({ call, ...fields })}\n`);
  const { status, stdout, stderr } = spawnSync("node", ["--input-type=module", "-e", child], {
    cwd: new URL("..", import.meta.url),
    env: { ...process.env, ...env },
    input: input.join(""),
    encoding: "utf8",
    maxBuffer: 1 << 24,
    timeout: 60_000,
  });
  assert.equal(status, 0, stderr);
  const lines = stdout.trimEnd().split("\n");
  const [opened, ...answers] = lines
    .map((line) => JSON.parse(line))
    .sort((a, b) => a.call - b.call);
  return { opened, answers, results: answers.map((answer) => answer.result), log: stderr };
}

test("open lists the methods that exist and close, and says that numbers are doubles", () => {
  const { opened } = talk("() => new (class { append() {} history() {} replaceIf() {} })()", []);
  const ops = ["append", "history", "replaceIf", "close"];
  assert.deepEqual(opened.result, { ops, shared: false, numbers: "double" });
});

test("the context has each server by its name", () => {
  assert.deepEqual(talk(CHAT, [evaluate("context.servers.chroma")]).results, [OPEN.servers.chroma]);
});

test("a third parameter of history adds last to the features", () => {
  const adapter = "async () => ({ features: ['clock'], append() {}, history: (u, s, n) => [n] })";
  const { opened, results } = talk(`${adapter}, { shared: true }`, [evaluate("", { last: 2 })]);
  assert.deepEqual(opened.result.features, ["clock", "last"]);
  assert.equal(opened.result.shared, true);
  assert.deepEqual(results, [[2]]);
});

test("long-term methods get their scope and options last", () => {
  const { results } = talk("() => ({ put: (...args) => args, search: (...args) => args })", [
    { op: "put", user: "u", id: "i", text: "t", metadata: {}, agent: "a" },
    { op: "search", user: "u", query: "q", k: 3, minScore: 0.5 },
  ]);
  assert.deepEqual(results, [
    ["u", "i", "t", {}, { agent: "a" }],
    ["u", "q", 3, { filter: [], minScore: 0.5 }],
  ]);
});

test("an adapter without the required methods fails to open, and they are named", () => {
  assert.match(talk("() => ({ append() {} })", []).opened.error.message, /append and history/);
});

test("only Rejected and Conflict are refusals, and other errors leave their stack in the log", () => {
  const thrown = ["new Rejected('no')", "new Conflict('old')", "new RangeError('bad')", "'text'"];
  const { answers, log } = talk(
    CHAT,
    thrown.map((error) => evaluate(`throw ${error}`)),
  );
  assert.deepEqual(
    answers.map((answer) => answer.error),
    [
      { rejected: true, conflict: false, message: "Rejected: no" },
      { rejected: false, conflict: true, message: "Conflict: old" },
      { rejected: false, conflict: false, message: "RangeError: bad" },
      { rejected: false, conflict: false, message: "'text'" },
    ],
  );
  assert.match(log, /RangeError: bad\n +at /);
});

test("an adapter names the layer's own errors that are refusals", () => {
  const named = (types) => `(context) => ({ ...(${CHAT})(context), rejections: ${types} })`;
  const calls = ["new RangeError('bad')", "new TypeError('worse')"].map((error) =>
    evaluate(`throw ${error}`),
  );
  const { answers } = talk(named("[RangeError]"), calls);
  assert.deepEqual(
    answers.map((answer) => answer.error.rejected),
    [true, false],
  );
  assert.match(talk(named("['RangeError']"), []).opened.error.message, /must be classes/);
});

test("a result that is not JSON is an error that says so, unless it is a write's", () => {
  const values = ["NaN", "1n", "new Map()", "Buffer.from('x')", "Promise.resolve()"];
  const calls = [{ op: "append" }, ...values.map((value) => evaluate(`[${value}]`))];
  const [written, ...read] = talk(CHAT, calls).answers;
  assert.equal(written.result, null);
  assert.equal(read.length, values.length);
  for (const { error } of read) {
    assert.match(error.message, /the result of history is not JSON/);
  }
});

test("text with line separators comes back whole, across many chunks", () => {
  const session = "é\u2028\u2029\r😀\ud800".repeat(100_000);
  assert.ok(talk(CHAT, [evaluate("session", { session })]).results[0] === session);
});

test("the context has the address, and a clock that follows each call", () => {
  const call = evaluate("[context.port, context.url, context.now()]", { now: 9_000_000 });
  const [[port, url, now]] = talk(CHAT, [call]).results;
  assert.deepEqual([port, url], [1234, ""]);
  assert.ok(now >= 9_000_000 && now < 10_000_000);
});

test("prints go to the log, from the import on", () => {
  const early = { before: "console.log('zero')", env: { RECALLCHECK_CHILD: "1" } };
  const prints = evaluate("console.info('one'); process.stdout.write('two'); 3");
  const { results, log } = talk(CHAT, [prints], early);
  assert.deepEqual(results, [3]);
  assert.equal(log, "zero\none\ntwo");
});

test("a call can wait for a later one", () => {
  const waits = evaluate("new Promise((resolve) => { globalThis.wake = resolve; })");
  assert.deepEqual(talk(CHAT, [waits, evaluate("wake(7)")]).results, [7, null]);
});

test("close reaches the adapter once", () => {
  const adapter = "() => ({ append() {}, history() {}, close: () => console.log('closed') })";
  assert.equal(talk(adapter, [{ op: "close" }, { op: "close" }]).log, "closed\n");
});

test("the end of input ends the process, even with a socket open and a call stuck", () => {
  const before = "(await import('node:net')).createServer().listen(0, '127.0.0.1')";
  assert.deepEqual(talk(CHAT, [evaluate("new Promise(() => {})")], { before }).answers, []);
});

test("an open inspector is announced once, before the call that may stop at a breakpoint", () => {
  const before = "(await import('node:inspector')).open(0, '127.0.0.1')";
  const { opened, answers } = talk(CHAT, [evaluate("[]")], { before });
  assert.deepEqual(opened, { debugger: true });
  assert.equal(answers.length, 2);
});

test("the operations on all sessions get the user alone", () => {
  const adapter =
    "() => ({ append() {}, history() {}, listSessions: (...args) => args, clearAll() {} })";
  const { opened, results } = talk(adapter, [{ op: "listSessions", user: "u" }]);
  assert.deepEqual(opened.result.ops, ["append", "history", "listSessions", "clearAll", "close"]);
  assert.deepEqual(results, [["u"]]);
});

test("a shaped chat model has its shape in its URL", () => {
  const { results } = talk(CHAT, [
    evaluate("context.chat.replying('[%s]', '%s?').readingFrom('é').url"),
  ]);
  assert.deepEqual(results, ["http://127.0.0.1:1235/whole.WyVzXQ/item.JXM_/from.w6k/v1"]);
});

test("an adapter of checkpoints gets its arguments in order, and brings its contract", () => {
  const adapter =
    "() => ({ contract: 'latest: greatest', putCheckpoint() {}, listCheckpoints() {}, findCheckpoints: (...args) => args })";
  const { opened, results } = talk(adapter, [
    { op: "findCheckpoints", user: "t", session: "", filter: { a: 1 }, limit: 2 },
  ]);
  assert.equal(opened.result.contract, "latest: greatest");
  assert.deepEqual(results, [["t", "", { a: 1 }, null, 2]]);
});
