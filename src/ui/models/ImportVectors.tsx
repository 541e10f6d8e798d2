import { type ReactNode, useState } from "react";
import type { InputFile } from "../../study/api/corpus";
import { useAction } from "../frame/use-result";
import { useHref } from "../frame/view";
import { LinkButton } from "../kit/Button";
import { Segmented, Select } from "../kit/Choices";
import { FileDrop } from "../kit/FileDrop";
import { formatCount } from "../kit/format";
import { ErrorNotice, Notice } from "../kit/Notice";
import { Section } from "../kit/Page";
import { Waiting } from "../kit/Waiting";

const SPACES = [
  { value: "separate", label: "No, align them" },
  { value: "shared", label: "Yes, leave them as they are" },
] as const;
const ALL = 0;
const WORD_LIMITS = [
  { value: ALL, label: "All" },
  ...[200_000, 100_000, 50_000, 20_000, 10_000].map((value) => ({
    value,
    label: `The first ${formatCount(value)}`,
  })),
];

/** The folder or zip that the files came in, if they came in one. */
function nameFor(files: InputFile[]): string | undefined {
  const [outermost] = files[0].path.split("/");
  const holdsAll = files.every(({ path }) => path.startsWith(`${outermost}/`));
  return holdsAll
    ? outermost
    : files.length === 1
      ? /^(.+)\.zip$/i.exec(outermost)?.[1]
      : undefined;
}

export function ImportVectors(): ReactNode {
  const href = useHref();
  const [space, setSpace] = useState<(typeof SPACES)[number]["value"]>("separate");
  const [limit, setLimit] = useState(ALL);
  const [imported, setImported] = useState<{ model: string; notices: string[] }>();
  const reading = useAction(async ({ vectors }, task, files: InputFile[]) => {
    setImported(undefined);
    const options = {
      sharedSpace: space === "shared",
      maxWords: limit === ALL ? undefined : limit,
      name: nameFor(files),
    };
    setImported(await vectors.import(files, options, task));
  });

  return (
    <Section
      title="Import vectors"
      lead="Explore vectors that were trained elsewhere, as on a cluster. They come without texts, so they have neighbours and trajectories, but no passages, counts or tests of change."
    >
      <div className="row import-options">
        <Segmented
          label="Do the periods already share one space?"
          value={space}
          options={SPACES}
          onChange={setSpace}
          hint="Those of HistWords do. Models trained one by one do not, and are aligned by orthogonal Procrustes. If in doubt, align: neighbours stay the same."
        />
        <Select
          label="Words to keep from each file"
          value={limit}
          options={WORD_LIMITS}
          onChange={setLimit}
          hint="Files list their most frequent words first."
        />
      </div>
      <FileDrop
        label="Vector files"
        isDisabled={reading.running}
        onFiles={(files) => void reading.run(files)}
      >
        <p>
          <strong>Drop one file for each period</strong>, or a folder or zip of them
        </p>
        <p className="muted small">
          word2vec text or binary, or GloVe, named as in <code>1850s.txt</code> or{" "}
          <code>1840-1859.bin</code>; or HistWords’ <code>1850-w.npy</code> with{" "}
          <code>1850-vocab.pkl</code>
        </p>
      </FileDrop>
      {reading.running && <Waiting label="Looking at the files" progress={reading.progress} />}
      <ErrorNotice error={reading.error} title="Nothing was imported" />
      {imported && (
        <Notice
          tone={imported.notices.length > 0 ? "warning" : "good"}
          title={<span role="status">The vectors are imported</span>}
          action={
            <LinkButton variant="primary" href={href({ screen: "word", model: imported.model })}>
              Explore words
            </LinkButton>
          }
        >
          {imported.notices.map((notice) => (
            <p key={notice}>{notice}</p>
          ))}
        </Notice>
      )}
    </Section>
  );
}
