import { useState } from "react";

export const FILE_LIST = "file-list";
type Shown = "all" | "left-out";

type List = "files" | "documents";

export interface FileView {
  list: List;
  setList(list: List): void;
  shown: Shown;
  show(shown: Shown): void;
  /** Also brings the list into view. */
  showLeftOut(): void;
  /** The path of the file whose dialog is open. */
  opened?: string;
  open(path?: string): void;
}

/** Which files are listed and which is open. Not in the address, where a file's name would travel. */
export function useFileView(): FileView {
  const [list, setList] = useState<List>("files");
  const [shown, show] = useState<Shown>("all");
  const [opened, open] = useState<string>();
  function showLeftOut(): void {
    setList("files");
    show("left-out");
    document.getElementById(FILE_LIST)?.focus();
  }
  return { list, setList, shown, show, showLeftOut, opened, open };
}
