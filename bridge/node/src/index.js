export { Rejected, serve } from "./serve.js";
