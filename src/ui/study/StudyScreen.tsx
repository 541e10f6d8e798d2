import { Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Editing } from "../frame/Editing";
import { useManifest, useModel } from "../frame/study-context";
import { useAction } from "../frame/use-result";
import { Button } from "../kit/Button";
import { ErrorNotice } from "../kit/Notice";
import { Page } from "../kit/Page";
import { RenameDialog } from "../kit/RenameDialog";
import { Copies } from "./Copies";
import { Dossier } from "./Dossier";
import { MethodsParagraph } from "./MethodsParagraph";
import { NoteList } from "./NoteList";
import { Robustness } from "./Robustness";
import "./study.css";

export function StudyScreen(): ReactNode {
  const { name } = useManifest();
  const model = useModel();
  const [renaming, setRenaming] = useState(false);
  const rename = useAction(({ notebook }, _, name: string) => notebook.rename(name));
  return (
    <Page
      title={name}
      lead="All that you do here is saved in this browser as it happens."
      actions={
        <Editing>
          <Button icon={Pencil} onPress={() => setRenaming(true)}>
            Rename
          </Button>
        </Editing>
      }
    >
      <ErrorNotice error={rename.error} />
      <Copies />
      <NoteList />
      {model && <Robustness model={model} />}
      <Dossier />
      {model && <MethodsParagraph model={model} />}
      {renaming && (
        <RenameDialog
          title="Rename the study"
          name={name}
          onRename={rename.run}
          onClose={() => setRenaming(false)}
        />
      )}
    </Page>
  );
}
