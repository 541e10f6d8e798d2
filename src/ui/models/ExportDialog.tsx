import { type ReactNode, useState } from "react";
import { EXTENSIONS, type VectorFormat } from "../../study/api/models";
import type { Model } from "../../study/model";
import { useAction } from "../frame/use-result";
import { Segmented, Select } from "../kit/Choices";
import { Dialog } from "../kit/Dialog";
import { download } from "../kit/download";
import { ErrorNotice } from "../kit/Notice";
import { Waiting } from "../kit/Waiting";

const ALL = -1;
const FORMATS = [
  { value: "text", label: "Text" },
  { value: "binary", label: "Binary" },
] as const;

export function ExportDialog({ model, onClose }: { model: Model; onClose: () => void }): ReactNode {
  const [format, setFormat] = useState<VectorFormat>("text");
  const [period, setPeriod] = useState(ALL);
  const extension = EXTENSIONS[format];
  const save = useAction(async ({ vectors }, task) => {
    if (period === ALL)
      download(await vectors.exportZip(model.id, format, task), model.name, "zip");
    else
      download(
        await vectors.exportPeriod(model.id, period, format),
        model.periods[period].label,
        extension,
      );
    onClose();
  });
  const example = `${model.periods[Math.max(0, period)].label}.${extension}`;
  return (
    <Dialog
      title={`Export “${model.name}”`}
      onClose={onClose}
      confirm={{ label: "Export", isDisabled: save.running, onPress: () => void save.run() }}
    >
      <Select
        label="Periods"
        value={period}
        onChange={setPeriod}
        options={[
          { value: ALL, label: "All, as a zip with one file for each" },
          ...model.periods.map(({ label }, value) => ({ value, label })),
        ]}
      />
      <Segmented
        label="word2vec format"
        value={format}
        options={FORMATS}
        onChange={setFormat}
        hint="They hold the same numbers. Binary is a third of the size."
      />
      <p className="muted small">
        In gensim:{" "}
        <code>{`KeyedVectors.load_word2vec_format("${example}"${format === "binary" ? ", binary=True" : ""})`}</code>
      </p>
      {save.running && <Waiting label="Writing" progress={save.progress} />}
      <ErrorNotice error={save.error} />
    </Dialog>
  );
}
