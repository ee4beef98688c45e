export { Conflict, Rejected, serve } from "./serve.js";
