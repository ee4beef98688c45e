export { run } from "./jar.js";
export { Conflict, Rejected, serve } from "./serve.js";
