import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { lastChange } from "../scripts/build-app.js";
import { root } from "../scripts/bundle.js";

const folder = join(root, ".cache", "e2e");
const addresses = join(root, "node_modules", "@stdlib", "datasets-sotu", "data");

/** Runs the command line, and gives what it printed. */
export function wordtide(...args) {
  const command = ["scripts/run.js", "src/cli/main.ts", ...args];
  return execFileSync(process.execPath, command, { cwd: root, encoding: "utf8", stdio: "pipe" });
}

/** The paths of the State of the Union addresses of some decades, one file a year. */
export function addressesOf(...decades) {
  return readdirSync(addresses)
    .filter(
      (name) => name.endsWith(".txt") && decades.includes(Math.floor(parseInt(name) / 10) * 10),
    )
    .map((name) => join(addresses, name));
}

/** Made once, and again only when the engine changes. */
function kept(name, command) {
  const file = join(folder, name);
  const engine = ["corpus", "training", "model", "analyses", "study"];
  const changed = Math.max(...engine.map((layer) => lastChange(join(root, "src", layer))));
  if (!existsSync(file) || lastChange(file) < changed)
    wordtide(...command(), "--out", file, "--force");
  return file;
}

/** A trained study of the 1840s, 1940s, 1970s, 1980s and 2000s. */
export function smallStudy() {
  return kept("addresses.wordtide", () => {
    const texts = addressesOf(1840, 1940, 1970, 1980, 2000);
    return ["train", ...texts, "--dim", "48", "--threads", "2", "--backend", "wasm"];
  });
}

/** The same, as a shared copy. */
export function sharedStudy() {
  return kept("shared.wordtide", () => ["share", smallStudy()]);
}
