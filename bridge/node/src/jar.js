// Runs the RecallCheck jar.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { constants } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** @import { RunOptions } from "./index.js" */

// Those of the `recallcheck` launcher, which says why.
const JVM_OPTIONS = [
  "-XX:+UseSerialGC",
  "-XX:TieredStopAtLevel=1",
  "-XX:-UsePerfData",
  "-Xlog:disable",
  "-Xlog:all=warning:stderr",
  "-Dfile.encoding=UTF-8",
  "-Dstdout.encoding=UTF-8",
  "-Dstderr.encoding=UTF-8",
  "-Dsun.stdout.encoding=UTF-8",
  "-Dsun.stderr.encoding=UTF-8",
];
const OLDEST_JAVA = 17;

/** @type {typeof import("./index.js").run} */
export function run(args, options = {}) {
  const { program, words, env } = command(pathOf("cli.js"), args, options);
  const { error, status, signal, stdout, stderr } = spawnSync(program, words, {
    cwd: options.cwd,
    env,
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (error) {
    throw error;
  }
  return { status: exitCode(status, signal), stdout, stderr };
}

/**
 * @param {string} name what a user types to run the command
 * @param {readonly string[]} args
 * @param {RunOptions} options
 */
export function command(name, args, { replay, jar } = {}) {
  const words = [
    ...JVM_OPTIONS,
    `-Drecallcheck.command=${name}`,
    // Java then ends if this process is killed, and so cannot stop it.
    `-Drecallcheck.parent=${process.pid}`,
    ...(replay ? [`-Drecallcheck.replay=${replay}`] : []),
    ...(process.env.RECALLCHECK_JAVA_OPTS?.match(/\S+/g) ?? []),
    "-jar",
    findJar(jar),
    ...args,
  ];
  return { program: findJava(), words, env: environment() };
}

/**
 * As a shell gives it.
 * @param {number | null} status
 * @param {NodeJS.Signals | null} signal
 */
export function exitCode(status, signal) {
  return signal ? 128 + constants.signals[signal] : Number(status);
}

/** This process's, in a locale under which Java can read names beyond ASCII. */
function environment() {
  const { LC_ALL, ...others } = process.env;
  const locale = LC_ALL || others.LC_CTYPE || others.LANG || "C";
  return ["C", "POSIX"].includes(locale) ? { ...others, LC_CTYPE: "C.UTF-8" } : process.env;
}

function findJava() {
  const home = process.env.JAVA_HOME;
  const java = home ? join(home, "bin", "java") : "java";
  const { error, stderr } = spawnSync(java, ["-version"], { encoding: "utf8" });
  const needs = `needs Java ${OLDEST_JAVA} or later`;
  if (error) {
    throw new Error(`${needs}, but found no ${java}. Install a JDK, or set JAVA_HOME to one.`);
  }
  if (Number(stderr.match(/^\w+ version "(\d+)/m)?.[1] ?? 0) < OLDEST_JAVA) {
    throw new Error(`${needs}, but ${java} is older or broken. Set JAVA_HOME to a newer JDK.`);
  }
  return java;
}

/** @param {string | undefined} fallback */
function findJar(fallback) {
  const named = process.env.RECALLCHECK_JAR;
  const own = pathOf("../recallcheck.jar");
  const jar = (named ? [named] : [own, fallback]).find((file) => file && existsSync(file));
  if (jar) {
    return resolve(jar);
  }
  throw new Error(
    named
      ? `RECALLCHECK_JAR names ${named}, which is not a file`
      : "this copy of the package has no jar: install what `npm pack` makes, or set RECALLCHECK_JAR",
  );
}

/** @param {string} relative */
function pathOf(relative) {
  return fileURLToPath(new URL(relative, import.meta.url));
}
