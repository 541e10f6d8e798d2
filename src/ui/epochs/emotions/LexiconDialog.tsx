import type { ReactNode } from "react";
import type { InputFile } from "../../../study/api/corpus";
import { CATEGORIES } from "../../../study/api/epochs";
import { useAction } from "../../frame/use-result";
import { Button } from "../../kit/Button";
import { Dialog } from "../../kit/Dialog";
import { FileDrop } from "../../kit/FileDrop";
import { ErrorNotice } from "../../kit/Notice";
import { useChoices } from "../use-epochs";

export function LexiconDialog({
  licence,
  onClose,
}: {
  licence?: string;
  onClose: () => void;
}): ReactNode {
  const { lexicon } = useChoices().choices;
  const change = useAction(async ({ epochs }, _, file?: InputFile) => {
    await (file ? epochs.useLexicon(file) : epochs.choose({ lexicon: undefined }));
    onClose();
  });
  return (
    <Dialog title="Emotion lexicon" onClose={onClose}>
      <p>
        The built-in lexicon was derived from WordNet by a script, from a few seed senses for each
        emotion. Nobody has rated its words. The paper used the NRC Emotion Lexicon, which you can
        get from its authors and load here. A lexicon that you load is left out of shared studies.
      </p>
      <FileDrop
        label="A lexicon"
        single
        isDisabled={change.running}
        onFiles={([file]) => void change.run(file)}
      >
        <p>
          Drop the NRC file, or a UTF-8 table in any language with a word and then its category on
          each line: {CATEGORIES.join(", ")}.
        </p>
      </FileDrop>
      <ErrorNotice error={change.error} />
      {lexicon && <Button onPress={() => void change.run()}>Use the built-in lexicon</Button>}
      {licence && (
        <details>
          <summary>WordNet’s licence</summary>
          <p className="small muted">{licence}</p>
        </details>
      )}
    </Dialog>
  );
}
