import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

async function compile(sources, features) {
  const asc = await import("assemblyscript/asc");
  const entry = fileURLToPath(new URL("index.ts", sources));
  const flags = ["-O3", "--noAssert", "--runtime", "stub", "--use", "abort=", "--enable", features];
  // Warnings 112 and 201 concern exported vectors and 64-bit memory, which the kernels do not have.
  flags.push("--disableWarning", "112,201");
  // A call would spill the vector registers, and decorators such as @inline are not TypeScript.
  (await import("assemblyscript/binaryen")).default.setFlexibleInlineMaxSize(250);
  let binary;
  const { error, stderr } = await asc.main([entry, "-o", "kernels.wasm", ...flags], {
    writeFile: (_, contents) => void (binary = contents),
  });
  if (error) throw new Error(`${entry} does not compile:\n${stderr}`);
  return Buffer.from(binary).toString("base64");
}

/** Of the compiler and every kernel's sources, since one folder imports from another. */
async function digestSources() {
  const root = fileURLToPath(new URL("..", import.meta.url));
  const sources = (await readdir(join(root, "src"), { recursive: true }))
    .filter((path) => /\bassembly\b.+\.ts$/.test(path))
    .map((path) => join("src", path));
  const digest = createHash("sha256");
  for (const path of ["scripts/assembly.js", "package-lock.json", ...sources.sort()])
    digest.update(await readFile(join(root, path)));
  return digest.digest("hex");
}

let digested;

/**
 * Compiles a folder of AssemblyScript, unless that is done, into a module with a base64 constant for
 * each build. `builds` maps the constants' names to the WebAssembly features that they may use.
 */
export async function compileAssembly(sources, target, builds) {
  let module = `// ${await (digested ??= digestSources())} ${JSON.stringify(builds)}\n`;
  if (existsSync(target) && (await readFile(target, "utf8")).startsWith(module)) return;

  for (const [name, features] of Object.entries(builds))
    module += `export const ${name} = "${await compile(sources, features)}";\n`;
  await mkdir(new URL(".", target), { recursive: true });
  await writeFile(target, module);
}
