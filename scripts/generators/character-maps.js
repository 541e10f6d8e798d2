// Packs Adobe's character maps, as PDF.js ships them, for reading Chinese, Japanese and Korean PDFs.
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const target = fileURLToPath(
  new URL("../../src/corpus/read/formats/generated/character-maps.ts", import.meta.url),
);

export default async function packCharacterMaps() {
  if (existsSync(target)) return;
  const { zipSync } = await import("fflate");
  const library = createRequire(import.meta.url).resolve("pdfjs-dist/package.json");
  const folder = join(dirname(library), "cmaps");
  const files = {};
  // Their licence is among them.
  for (const name of await readdir(folder)) files[name] = await readFile(join(folder, name));
  const zip = Buffer.from(zipSync(files, { level: 9, mtime: "2000-01-01" })).toString("base64");
  await mkdir(dirname(target), { recursive: true });
  await writeFile(`${target}.part`, `export const CHARACTER_MAPS: string = "${zip}";\n`);
  await rename(`${target}.part`, target);
}
