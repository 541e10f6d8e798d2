import { Download, FileUp } from "lucide-react";
import type { ReactNode } from "react";
import { FileTrigger } from "react-aria-components";
import { blindRows, type SenseQuestion, type SensesView, UNCLEAR } from "../../study/api/senses";
import { useAction } from "../frame/use-result";
import { Button } from "../kit/Button";
import { download, downloadCsv } from "../kit/download";
import { plural } from "../kit/format";
import { ErrorNotice } from "../kit/Notice";
import { Section } from "../kit/Page";
import { Term } from "../kit/Term";
import { useSubject } from "../word/subject";
import { PassageQuote } from "../word/texts/PassageQuote";
import type { Editor } from "./use-senses";

interface Props {
  question: SenseQuestion;
  found: SensesView;
  editor?: Editor;
}

/** A second coder, and the files by which uses and codes go to other programs. */
export function CodeFiles({ question, found, editor }: Props): ReactNode {
  const { label } = useSubject().term;
  const save = useAction(async ({ senses }, task, kind: "blind" | "uses" | "durel") => {
    if (kind === "blind") {
      // The colleague's codes will name these senses, so they must outlast this model.
      if (found.suggested) await editor?.edit({ kind: "code", codes: [] });
      return downloadCsv(blindRows(await senses.blindSample(question)), `${label} to code`);
    }
    if (kind === "durel")
      return download(new Blob([await senses.durelFile(question, task)]), "uses", "csv");
    const columns = ["document", "start", "sense", "confidence", "date", "coded"] as const;
    const rows = (await senses.uses(question, task)).map((use) => columns.map((name) => use[name]));
    downloadCsv([[...columns], ...rows], `${label} uses by sense`);
  });
  const saver = (kind: Parameters<typeof save.run>[0], title: string): ReactNode => (
    <Button small icon={Download} isPending={save.running} onPress={() => void save.run(kind)}>
      {title}
    </Button>
  );
  const opener = (coder: "first" | "second", title: string): ReactNode =>
    editor && (
      <FileTrigger
        onSelect={(files) =>
          files?.[0] &&
          void editor.apply((senses) =>
            senses.addCodes(question, { path: files[0].name, data: files[0] }, coder),
          )
        }
      >
        <Button small icon={FileUp}>
          {title}
        </Button>
      </FileTrigger>
    );

  return (
    <>
      <Section
        title="A second coder"
        lead="A blind sample is 100 passages without dates, sources or guesses. A colleague fills in its sense column in a spreadsheet, or codes it from Wordtide's start page."
      >
        <div className="row">
          {saver("blind", "Save a blind sample")}
          {opener("second", "Open their codes")}
        </div>
        <Agreement {...{ found, editor }} />
      </Section>
      <Section title="Files">
        <div className="row">
          {saver("uses", "Save each use with its sense")}
          {saver("durel", "Save uses.csv for DURel")}
          {opener("first", "Open codes of my own")}
        </div>
        <ErrorNotice error={save.error ?? editor?.error} />
      </Section>
    </>
  );
}

function Agreement({ found: { agreement, senses }, editor }: Omit<Props, "question">): ReactNode {
  if (!agreement) return null;
  const { alpha, pairs, waiting, open, disagreements } = agreement;
  const nameOf = (id: number | null): string =>
    senses.find((sense) => sense.id === id)?.name ?? UNCLEAR;
  return (
    <>
      <p role="status">
        {alpha !== undefined && (
          <>
            <Term means="1 is full agreement, and 0 is what chance would give. It is reckoned from the codes as they were before you settled any, and leaves out those that are unclear.">
              Krippendorff's alpha
            </Term>{" "}
            is <strong>{alpha.toFixed(2)}</strong>, over {plural(pairs, "use")} that you both
            coded.{" "}
          </>
        )}
        {alpha === undefined &&
          pairs > 0 &&
          `You both gave all ${plural(pairs, "use")} one sense, so there is no alpha. `}
        {waiting > 0 &&
          `${plural(waiting, "use")} of theirs will count once you have coded more of the random sample. `}
        {open > 0 && `${plural(open, "disagreement")} to settle.`}
      </p>
      {disagreements.map(({ passage, first, second }) => (
        <PassageQuote key={passage.id} passage={passage}>
          {[first, second].map((sense, coder) => (
            <Button
              key={coder}
              small
              isDisabled={!editor}
              onPress={() => void editor?.edit({ kind: "settle", use: passage.id, sense })}
            >
              {coder === 0 ? "Keep mine" : "Take theirs"}: {nameOf(sense)}
            </Button>
          ))}
        </PassageQuote>
      ))}
    </>
  );
}
