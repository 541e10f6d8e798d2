// Runs a TypeScript program from the checkout: node scripts/run.js PROGRAM.ts [ARGUMENT…]
import "./install.js";
import { existsSync, statSync } from "node:fs";
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { bundleForNode, root } from "./bundle.js";
import generate from "./generate.js";

const DAY = 24 * 60 * 60 * 1000;
const entry = resolve(process.argv.splice(2, 1)[0]);
const name = basename(entry, ".ts");
const builds = join(root, ".cache", "node", name);
const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs;

async function isFresh(folder) {
  const sources = await readFile(join(folder, "sources.json"), "utf8").then(JSON.parse, () => []);
  return sources[0]?.[0] === entry && sources.every(([path, time]) => changed(path) === time);
}

// Each build has a folder of its own, since a running program may still load from an older one.
async function currentBuild() {
  await mkdir(builds, { recursive: true });
  const earlier = (await readdir(builds)).map((folder) => join(builds, folder));
  for (const folder of earlier) if (await isFresh(folder)) return folder;
  for (const folder of earlier)
    if (changed(folder) < Date.now() - DAY) await rm(folder, { recursive: true, force: true });

  const folder = await mkdtemp(join(builds, "build-"));
  const modules = await bundleForNode({ [name]: entry }, folder);
  const sources = [entry, join(root, "package-lock.json"), ...modules.filter(existsSync)];
  const times = sources.map((path) => [path, changed(path)]);
  await writeFile(join(folder, "sources.json"), JSON.stringify(times));
  return folder;
}

await generate();
const program = pathToFileURL(join(await currentBuild(), `${name}.js`));
// npm starts a script in the checkout, but paths are meant from where the user stands.
if (process.env.npm_lifecycle_script?.includes("scripts/run.js"))
  process.chdir(process.env.INIT_CWD);
await import(program);
