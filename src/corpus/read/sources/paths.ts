const LITTER =
  /(^|\/)(__MACOSX|\.git|\.ipynb_checkpoints)\/|(^|\/)(\.[^/]*|~\$[^/]*|Thumbs\.db|desktop\.ini)$/i;

/** Files that an operating system or an office program leaves behind, and hidden files. */
export function isLitter(path: string): boolean {
  return LITTER.test(path);
}

const SIDECAR =
  /^(?:\d{0,3}_*(?:read[ _-]?me|liesmich|lisez-?moi)(?:[ ._-].*)?|(?:licen[cs]e|copying)(?:[._-](?:cc|mit|gpl|apache|data|code|info|terms|agreement|notice).*)?|copyright|changelog|citation|contributing|code_of_conduct|manifest(?:-\w+)?|bagit|bag-info|(?:md5|sha\d+|check)sums?)$/i;

/** A README, a licence or the like. */
export function isSidecar(path: string): boolean {
  if (/^(?:NOTICE|AUTHORS|CONTRIBUTORS|CHANGES|VERSION)(?:\.md)?$/.test(nameOf(path))) return true;
  return (
    SIDECAR.test(withoutExtension(nameOf(path))) &&
    /^(?:txt|md|markdown|rst|cff|html?|pdf|docx|rtf|[a-z]{2}|)$/.test(extensionOf(path))
  );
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

/**
 * What a catalogue may call a file that it does not name in full, the surest first: the beginnings
 * of its name, then the name of each of its folders and their beginnings. `key` is a `matchKey`.
 */
export function stemsOf(key: string): string[] {
  return key
    .split("/")
    .reverse()
    .flatMap((name, level) => {
      const starts = Array.from(
        name.matchAll(/(?<=[\p{L}\p{N}])[ ._-]|(?<=\d)\p{L}/gu),
        ({ index }) => name.slice(0, index),
      );
      return [...(level > 0 ? [name] : []), ...starts.reverse()];
    });
}
