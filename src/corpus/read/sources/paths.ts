const LITTER =
  /(^|\/)(__MACOSX|\.git|\.ipynb_checkpoints)\/|(^|\/)(\.[^/]*|~\$[^/]*|Thumbs\.db|desktop\.ini)$/i;

/** Files that an operating system or an office program leaves behind, and hidden files. */
export function isLitter(path: string): boolean {
  return LITTER.test(path);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

const EXTENSION = /\.([a-z][a-z0-9]{0,7})$/i;

/** In lower case, and looking through `.gz`. */
export function extensionOf(path: string): string {
  return EXTENSION.exec(path.replace(/\.gz$/i, ""))?.[1].toLowerCase() ?? "";
}

export function withoutExtension(path: string): string {
  return path.replace(/\.gz$/i, "").replace(EXTENSION, "");
}

/** A path as a metadata table is matched against it, whatever its case, slashes and extension. */
export function matchKey(path: string): string {
  return withoutExtension(
    path
      .trim()
      .replaceAll("\\", "/")
      .replace(/^(\.?\/)+/, ""),
  )
    .normalize("NFC")
    .toLowerCase();
}
