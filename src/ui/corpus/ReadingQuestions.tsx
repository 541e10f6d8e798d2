import { type ReactNode, useState } from "react";
import { type FileChoices, type FileReport, nameOf } from "../../study/api/corpus";
import { Button } from "../kit/Button";
import { Select } from "../kit/Choices";
import { Dialog } from "../kit/Dialog";
import { plural } from "../kit/format";
import { Notice } from "../kit/Notice";
import { EncodingChooser } from "./EncodingChooser";
import type { Amendments } from "./use-amendments";

const SAMPLED = 50;

/** Doubts that one answer settles for many files. */
export function ReadingQuestions({
  files,
  amend,
}: {
  files: FileReport[];
  amend: Amendments;
}): ReactNode {
  const [isChoosing, setChoosing] = useState(false);
  const undecoded = files.filter(
    ({ problem, canReread }) => problem?.kind === "encoding" && canReread,
  );
  const far = files.filter(({ undated }) => undated.isFar);
  const replaced = files.filter(({ choices }) => choices.replaced);
  const correct = (some: FileReport[], choices: FileChoices): void =>
    amend.correct(some.map(({ path }) => ({ path, choices })));
  return (
    <>
      {undecoded.length > 1 && (
        <Notice
          action={
            <Button small onPress={() => setChoosing(true)}>
              Choose one encoding for all
            </Button>
          }
        >
          {plural(undecoded.length, "file")} are not in UTF-8.
        </Notice>
      )}
      {isChoosing && undecoded.length > 0 && (
        <CommonEncoding
          files={undecoded}
          onChoose={(encoding) => correct(undecoded, { encoding })}
          onClose={() => setChoosing(false)}
        />
      )}
      {far.length > 0 && (
        <Notice
          action={
            <Button small onPress={() => correct(far, { keepFarDates: true })}>
              These dates are right
            </Button>
          }
        >
          {plural(far.length, "file has a date", "files have dates")} far from all the others, as a
          misprint or a shelf mark would be.
        </Notice>
      )}
      {replaced.length > 0 && (
        <Notice
          action={
            <div className="row">
              <Button small onPress={() => correct(replaced, { replaced: false })}>
                Count old and new
              </Button>
              <Button small onPress={() => amend.remove(replaced.map(({ path }) => path))}>
                Remove the old
              </Button>
            </div>
          }
        >
          {plural(replaced.length, "file was", "files were")} replaced by one of the same name. The
          old text is set aside, as in “{nameOf(replaced[0].path)}”.
        </Notice>
      )}
    </>
  );
}

function CommonEncoding(props: {
  files: FileReport[];
  onChoose: (encoding: string) => void;
  onClose: () => void;
}): ReactNode {
  const { files, onChoose, onClose } = props;
  const [path, setPath] = useState(files[0].path);
  const [encoding, setEncoding] = useState("");
  const step = Math.ceil(files.length / SAMPLED);
  const sampled = files.filter((_, at) => at % step === 0);
  function apply(): void {
    onChoose(encoding);
    onClose();
  }
  return (
    <Dialog
      wide
      title={`The encoding of ${plural(files.length, "file")}`}
      onClose={onClose}
      confirm={{ label: "Apply to all", onPress: apply, isDisabled: !encoding }}
    >
      <Select
        label="Sample from"
        options={sampled.map(({ path }) => ({ value: path, label: path }))}
        value={path}
        onChange={setPath}
      />
      <EncodingChooser path={path} value={encoding} onChange={setEncoding} />
    </Dialog>
  );
}
