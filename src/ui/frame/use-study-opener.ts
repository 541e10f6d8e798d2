import { useEffect, useEffectEvent, useState } from "react";
import type { Progress } from "../../study/api/calls";
import { InputError } from "../../study/api/calls";
import type { InputFile } from "../../study/api/corpus";
import { alertUser } from "./Alerts";
import { useLibrary } from "./library-context";
import { useGo } from "./view";

/** Mail and browsers sometimes add `.zip`. A study that lies in a folder of texts does not count. */
export function isStudyFile({ path }: InputFile): boolean {
  return /^[^/]*\.wordtide(\.zip)?$/i.test(path);
}

/** Opens a `.wordtide` file that is given to `open`, or dropped anywhere on the page. */
export function useStudyOpener(): { open: (files: InputFile[]) => void; progress?: Progress } {
  const library = useLibrary();
  const go = useGo();
  const [progress, setProgress] = useState<Progress>();

  async function importAlone(files: InputFile[]): Promise<void> {
    const file = files.find(isStudyFile);
    if (!file)
      throw new InputError("Drop texts inside the dashed box, on the start page or under Texts.");
    if (files.length > 1)
      throw new InputError(`${file.path} is a whole study. Open it without the other files.`);
    alertUser(undefined);
    setProgress({ task: "Opening the study", done: 0 });
    const study = await library
      .importFile(file, (next) => setProgress((shown) => shown && next))
      .finally(() => setProgress(undefined));
    go({ study, screen: null, model: null, word: null });
  }
  const open = (files: InputFile[]): void => void importAlone(files).catch(alertUser);

  const drop = useEffectEvent((event: DragEvent) => {
    const files = [...(event.dataTransfer?.files ?? [])].map((data) => ({ path: data.name, data }));
    const inZone = (event.target as Element).closest(".file-drop");
    if (files.length === 0 || (inZone && !files.some(isStudyFile))) return;
    // Left to itself, the browser would leave the page to show the file.
    event.preventDefault();
    event.stopPropagation();
    open(files);
  });
  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    addEventListener("dragover", (event) => event.preventDefault(), { signal });
    addEventListener("drop", (event) => drop(event), { signal, capture: true });
    return () => leaving.abort();
  }, []);
  return { open, progress };
}
