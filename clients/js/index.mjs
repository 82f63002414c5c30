export { serve } from "./lines.mjs";
