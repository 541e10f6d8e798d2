import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { root } from "./bundle.js";

const SOURCES = [
  "src",
  "workers",
  "encoders",
  "public",
  "index.html",
  "vite.config.ts",
  "package-lock.json",
];

/** When anything at or under `path` last changed. */
export function lastChange(path) {
  const status = statSync(path);
  const within = status.isDirectory() ? readdirSync(path) : [];
  return Math.max(status.mtimeMs, ...within.map((name) => lastChange(join(path, name))));
}

/** Builds the app unless it is up to date, and gives its folder. */
export async function buildApp() {
  const folder = join(root, "dist", "app");
  const page = join(folder, "index.html");
  const changed = Math.max(...SOURCES.map((path) => lastChange(join(root, path))));
  if (!existsSync(page) || lastChange(page) < changed) {
    console.error("Building the app…");
    const { build } = await import("vite");
    await build({ root, logLevel: "warn" });
  }
  return folder;
}
