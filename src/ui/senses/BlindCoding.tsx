import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { InputFile } from "../../study/api/corpus";
import {
  blindRows,
  type BlindSample,
  parseBlindSample,
  readText,
  UNCLEAR,
} from "../../study/api/senses";
import { Masthead } from "../frame/Masthead";
import { useTask } from "../frame/use-load";
import { Button } from "../kit/Button";
import { downloadCsv } from "../kit/download";
import { FileDrop } from "../kit/FileDrop";
import { ErrorNotice } from "../kit/Notice";
import { Page } from "../kit/Page";
import { CodingKeys } from "./CodingKeys";
import "./senses.css";

const KEPT = "wordtide-blind-samples";

type Named = BlindSample & { name: string };

/** The samples that this browser has been given, the last first. */
function kept(): Named[] {
  return JSON.parse(localStorage.getItem(KEPT) ?? "[]");
}

const idOf = ({ passages, senses }: BlindSample): string =>
  String([senses, passages.map(({ id }) => id)]);

/** Where a second coder, who has no study, codes a blind sample. Every key is kept at once. */
export function BlindCoding(): ReactNode {
  const [sample, setSample] = useState<Named | undefined>(() => kept()[0]);
  function keep(next: Named): void {
    localStorage.setItem(
      KEPT,
      JSON.stringify([next, ...kept().filter((other) => idOf(other) !== idOf(next))]),
    );
    setSample(next);
  }
  const open = useTask(async (_, [file]: InputFile[]) => {
    const given = {
      ...parseBlindSample(file.path, await readText(file)),
      name: file.path.replace(/\.\w+$/, ""),
    };
    const earlier = kept().find((other) => idOf(other) === idOf(given));
    const passages = given.passages.map((passage, at) => ({
      ...passage,
      sense: passage.sense || (earlier?.passages[at].sense ?? ""),
    }));
    keep({ ...given, passages });
  });
  return (
    <>
      <Masthead />
      <main id="main" className="page" tabIndex={-1}>
        <Page
          title="Code a colleague's sample"
          lead="Give each passage a sense with one key, then save the file and send it back."
        >
          {sample && <Passages sample={sample} onChange={keep} />}
          <FileDrop label="Drop a blind sample" single onFiles={(files) => void open.run(files)}>
            <p className="muted">
              Drop {sample ? "another" : "the"} file that your colleague saved from a word's senses.
            </p>
          </FileDrop>
          <ErrorNotice error={open.error} />
        </Page>
      </main>
    </>
  );
}

function Passages({
  sample,
  onChange,
}: {
  sample: Named;
  onChange: (sample: Named) => void;
}): ReactNode {
  const { name, senses, passages } = sample;
  const open = passages.findIndex(({ sense }) => !sense);
  const at = open < 0 ? passages.length : open;
  const passage = passages[at];
  const coding = (place: number, sense: string): (() => void) | undefined =>
    passages[place] &&
    (() => onChange({ ...sample, passages: passages.with(place, { ...passages[place], sense }) }));
  return (
    <section className="card stack coder" aria-label="Coding">
      <p className="reading coded-passage" dir="auto" translate="no" aria-live="polite">
        {passage ? (
          <>
            … {passage.before}
            <mark>{passage.word}</mark>
            {passage.after} …
          </>
        ) : (
          "Every passage is coded."
        )}
      </p>
      <CodingKeys
        label="Its sense"
        choices={[
          ...senses.map((sense, place) => ({
            key: String(place + 1),
            label: sense,
            act: coding(at, sense),
          })),
          { key: "0", label: "Unclear", act: coding(at, UNCLEAR) },
          { key: "z", label: "Undo", act: coding(at - 1, "") },
        ]}
      />
      <div className="row">
        <Button
          icon={Download}
          variant={passage ? undefined : "primary"}
          onPress={() => downloadCsv(blindRows(sample), `${name} coded`)}
        >
          Save the codes
        </Button>
        <span className="muted small" role="status">
          {passages.filter(({ sense }) => sense).length} of {passages.length} coded
        </span>
      </div>
    </section>
  );
}
