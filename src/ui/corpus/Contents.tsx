import type { ReactNode } from "react";
import type { FileReport } from "../../study/api/corpus";
import { useManifest } from "../frame/study-context";
import { Segmented } from "../kit/Choices";
import { Section } from "../kit/Page";
import { DocumentList } from "./DocumentList";
import { FileDialog } from "./FileDialog";
import { FileList } from "./FileList";
import type { Amendments } from "./use-amendments";
import { FILE_LIST, type FileView } from "./use-file-view";

const LISTS = [
  { value: "files", label: "Files" },
  { value: "documents", label: "Documents" },
] as const;

export function Contents(props: {
  files: FileReport[];
  view: FileView;
  amend: Amendments;
}): ReactNode {
  const { files, view, amend } = props;
  const { corpus } = useManifest();
  const opened = files.find(({ path }) => path === view.opened);
  return (
    <Section
      title="Files and documents"
      lead="Choose a file to see how it was read, or to correct its date. Under Documents you can leave any document or row out of the next model."
    >
      <div id={FILE_LIST} tabIndex={-1}>
        {corpus && (
          <Segmented
            label="List"
            hideLabel
            options={LISTS}
            value={view.list}
            onChange={view.setList}
          />
        )}
      </div>
      {corpus && view.list === "documents" ? <DocumentList view={view} /> : <FileList {...props} />}
      {opened && (
        <FileDialog key={opened.path} file={opened} amend={amend} onClose={() => view.open()} />
      )}
    </Section>
  );
}
