// Node's `fetch` does not read files.
export { readFile as readModule } from "node:fs/promises";
