import { type ReactNode, useState } from "react";
import type { InputFile } from "../../study/api/corpus";
import { FEWEST_TERMS } from "../../study/api/epochs";
import { useAction } from "../frame/use-result";
import { Button } from "../kit/Button";
import { Dialog } from "../kit/Dialog";
import { FileDrop } from "../kit/FileDrop";
import { ErrorNotice } from "../kit/Notice";
import { TextField } from "../kit/TextField";
import { Waiting } from "../kit/Waiting";
import { useChoices } from "./use-epochs";

export function TermsDialog({
  current,
  onClose,
}: {
  current: string[];
  onClose: () => void;
}): ReactNode {
  const { terms } = useChoices().choices;
  const [text, setText] = useState((terms ?? current).join("\n"));
  const save = useAction(async ({ epochs }, _, list: string) => {
    await epochs.chooseTerms("terms", list);
    onClose();
  });
  return (
    <Dialog
      title="Terms to follow"
      onClose={onClose}
      confirm={{ label: "Use these terms", onPress: () => void save.run(text) }}
    >
      <TextField
        label="Words and phrases"
        rows={12}
        value={text}
        onChange={setText}
        hint={`One a line, or with commas between. A list on one subject gives that subject's epochs. Telling breaks from gradual changes takes ${FEWEST_TERMS} terms, and works best with several hundred.`}
      />
      <div className="row">
        <Button small onPress={() => setText("")}>
          Clear
        </Button>
        {terms && (
          <Button small onPress={() => void save.run("")}>
            Use the default terms
          </Button>
        )}
      </div>
      <ErrorNotice error={save.error} />
    </Dialog>
  );
}

export function NgramDrop({ onRead }: { onRead?: () => void }): ReactNode {
  const read = useAction(async ({ epochs }, task, files: InputFile[]) => {
    await epochs.useNgrams(files, task);
    onRead?.();
  });
  return (
    <>
      <FileDrop
        label="Google Books Ngram files"
        isDisabled={read.running}
        onFiles={(files) => void read.run(files)}
      >
        <p>
          Drop Google Books Ngram files of the 2012 or 2020 edition, together with that edition’s
          file of yearly totals. They may be gzipped.
        </p>
      </FileDrop>
      {read.running && <Waiting label="Reading the files" progress={read.progress} />}
      <ErrorNotice error={read.error} />
    </>
  );
}
