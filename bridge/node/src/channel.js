// The protocol's two pipes.

const writeAnswer = process.stdout.write.bind(process.stdout);

export function divertPrints() {
  process.stdout.write = process.stderr.write.bind(process.stderr);
}

// Later imports may print. The mark is removed, because the layer's subprocesses are not children.
if (process.env.RECALLCHECK_CHILD) {
  delete process.env.RECALLCHECK_CHILD;
  divertPrints();
}

/** @param {string} line */
export function send(line) {
  writeAnswer(`${line}\n`);
}

/**
 * Splits on line feeds alone, because readline also splits on U+2028, which JSON leaves bare.
 * @returns {AsyncGenerator<string>}
 */
export async function* lines() {
  let start = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) {
    const parts = String(chunk).split("\n");
    parts[0] = start + parts[0];
    start = parts.pop() ?? "";
    yield* parts.filter((line) => line.trim() !== "");
  }
}

/** Exits once the answers are written, whatever sockets and timers the layer has left open. */
export function exit() {
  writeAnswer("", () => process.exit(0));
}
