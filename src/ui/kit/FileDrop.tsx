import { FileUp, FolderOpen } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { type DropItem, DropZone, FileTrigger } from "react-aria-components";
import type { InputFile } from "../../study/api/corpus";
import { alertUser } from "../frame/Alerts";
import { useReadOnly } from "../frame/study-context";
import { useTask } from "../frame/use-load";
import { Button } from "./Button";
import { chooseFolder } from "./choose-folder";

interface Props {
  /** Names the zone for screen readers. */
  label: string;
  onFiles: (files: InputFile[]) => void;
  /** Takes one file, and offers no folder. */
  single?: boolean;
  isDisabled?: boolean;
  children?: ReactNode;
}

/** Takes files and whole folders, dropped or picked. */
export function FileDrop({ label, onFiles, single, children, ...props }: Props): ReactNode {
  const isDisabled = useReadOnly() || props.isDisabled;
  function pick(list: FileList | null): void {
    const files = [...(list ?? [])];
    if (files.length > 0)
      onFiles(files.map((data) => ({ path: data.webkitRelativePath || data.name, data })));
  }
  const folderInput = useRef<HTMLInputElement>(null);
  const listing = useTask(async () => {
    const files = await chooseFolder().catch((error: unknown) => (alertUser(error), []));
    if (files?.length) onFiles(files);
    if (files || !folderInput.current) return;
    // Or choosing the same folder again would be no change.
    folderInput.current.value = "";
    folderInput.current.click();
  });
  async function drop(items: DropItem[]): Promise<void> {
    const files: InputFile[] = [];
    await gather(items, "", files);
    if (files.length > 0) onFiles(files);
  }
  return (
    <DropZone
      className="file-drop"
      aria-label={label}
      isDisabled={isDisabled}
      onDrop={({ items }) => void drop(items)}
    >
      {children}
      <div className="row">
        <FileTrigger allowsMultiple={!single} onSelect={pick}>
          <Button icon={FileUp} isDisabled={isDisabled}>
            {single ? "Choose a file" : "Choose files"}
          </Button>
        </FileTrigger>
        {!single && (
          <>
            <Button
              icon={FolderOpen}
              isDisabled={isDisabled}
              isPending={listing.running}
              onPress={() => void listing.run()}
            >
              Choose a folder
            </Button>
            <input
              ref={folderInput}
              type="file"
              hidden
              {...{ webkitdirectory: "" }}
              onChange={({ target }) => pick(target.files)}
            />
          </>
        )}
      </div>
    </DropZone>
  );
}

async function gather(
  items: Iterable<DropItem> | AsyncIterable<DropItem>,
  folder: string,
  files: InputFile[],
): Promise<void> {
  for await (const item of items) {
    if (item.kind === "file") files.push({ path: folder + item.name, data: await item.getFile() });
    if (item.kind === "directory") await gather(item.getEntries(), `${folder}${item.name}/`, files);
  }
}
