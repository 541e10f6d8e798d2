import type { InputFile } from "../../study/api/corpus";

interface Folder {
  kind: "directory";
  name: string;
  values(): AsyncIterable<Folder | FileSystemFileHandle>;
}

/** The browser answers so many at once far sooner than one after another. */
const AT_ONCE = 100;

async function listInto(files: InputFile[], folder: Folder, above: string): Promise<void> {
  const path = `${above}${folder.name}/`;
  const handles: FileSystemFileHandle[] = [];
  for await (const entry of folder.values())
    if (entry.kind === "file") handles.push(entry);
    else await listInto(files, entry, path);
  const open = async (handle: FileSystemFileHandle): Promise<InputFile> => ({
    path: path + handle.name,
    data: await handle.getFile(),
  });
  for (let at = 0; at < handles.length; at += AT_ONCE)
    files.push(...(await Promise.all(handles.slice(at, at + AT_ONCE).map(open))));
}

/**
 * Asks for a folder and gives its files, or none if the user declines. Undefined where only an `<input>`
 * can ask, for which Chromium holds up the page until it has made every `File`.
 */
export async function chooseFolder(): Promise<InputFile[] | undefined> {
  const { showDirectoryPicker } = window as { showDirectoryPicker?(): Promise<Folder> };
  let folder;
  try {
    folder = await showDirectoryPicker?.();
  } catch (error) {
    return (error as Error).name === "AbortError" ? [] : undefined;
  }
  if (!folder) return;
  const files: InputFile[] = [];
  await listInto(files, folder, "");
  return files;
}
