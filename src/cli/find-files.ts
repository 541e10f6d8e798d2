import { readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import type { DiskFile } from "../corpus/read/input-file";
import { isLitter } from "../corpus/read/sources/paths";
import { InputError } from "../ports/input-error";

/** `visited` keeps a link from leading round in a circle, or to the same folder twice. */
function walk(location: string, sizes: Map<string, number>, visited: Set<string>): void {
  try {
    const status = statSync(location);
    if (status.isFile()) sizes.set(location, status.size);
    if (!status.isDirectory() || visited.has(realpathSync(location))) return;
    visited.add(realpathSync(location));
    for (const entry of readdirSync(location, { withFileTypes: true }))
      if (!isLitter(entry.name + (entry.isDirectory() ? "/" : "")))
        walk(join(location, entry.name), sizes, visited);
  } catch {
    // A broken link or a closed folder gets a size, so that reading it fails with its name.
    sizes.set(location, 1);
  }
}

/** The files at or under these paths, named from the nearest folder that holds them all. */
export function findFiles(paths: string[]): DiskFile[] {
  const sizes = new Map<string, number>();
  const visited = new Set<string>();
  let root = "";
  for (const path of paths) {
    const status = statSync(path, { throwIfNoEntry: false });
    if (!status) throw new InputError(`${path} does not exist.`);
    if (!status.isDirectory() && !status.isFile())
      throw new InputError(`${path} is neither a file nor a folder.`);
    const folder = status.isDirectory() ? resolve(path) : dirname(resolve(path));
    root ||= folder;
    while (relative(root, folder).split(sep)[0] === "..") root = dirname(root);
    walk(resolve(path), sizes, visited);
  }
  return [...sizes].map(([location, size]) => ({
    path: relative(dirname(root), location).replaceAll(sep, "/"),
    location,
    size,
  }));
}
