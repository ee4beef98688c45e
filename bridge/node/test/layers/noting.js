// Keeps nothing, and notes the processes that run it.

import { renameSync, writeFileSync } from "node:fs";
import { serve } from "recallcheck";

writeFileSync("draft", `${process.pid} ${process.ppid}`);
renameSync("draft", "pids");
serve(() => ({ append() {}, history: () => [] }));
