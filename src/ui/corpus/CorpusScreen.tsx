import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { Editing } from "../frame/Editing";
import { useManifest } from "../frame/study-context";
import { useResult } from "../frame/use-result";
import { useHref } from "../frame/view";
import { Await } from "../kit/Await";
import { Button, LinkButton } from "../kit/Button";
import { FileDrop } from "../kit/FileDrop";
import { Empty, Page } from "../kit/Page";
import { Activity } from "./Activity";
import { AsRead } from "./AsRead";
import { Contents } from "./Contents";
import "./corpus.css";
import { Duplicates } from "./Duplicates";
import { LeftOutNotice } from "./LeftOutNotice";
import { Merges } from "./Merges";
import { PeriodsSection } from "./PeriodsSection";
import { ReadingQuestions } from "./ReadingQuestions";
import { ReadingSection } from "./ReadingSection";
import { type Amendments, useAmendments } from "./use-amendments";
import { useFileView } from "./use-file-view";

export function CorpusScreen(): ReactNode {
  const { hasTexts, collection, corpus, models } = useManifest();
  const href = useHref();
  const amend = useAmendments();
  const view = useFileView();
  const report = useResult([collection.catalogue], (services) => services.corpus.report());

  if (!hasTexts)
    return (
      <Page title="Texts">
        <Empty title="This copy has no texts">
          A shared study keeps its vectors and results, and leaves out what they were made from.
        </Empty>
      </Page>
    );
  const isEmpty = collection.files === 0;
  const isNew = !models.some(({ training }) => training?.corpus === corpus);
  return (
    <Page
      title="Texts"
      lead={
        isEmpty
          ? "Bring your sources as the archive gave them to you. They stay on this computer."
          : `What Wordtide made of your files. Anything here can be corrected${models.length > 0 && isNew ? ", and will apply to the next model that you train" : ""}.`
      }
      actions={
        corpus && (
          <LinkButton variant="primary" href={href({ screen: "train" })}>
            Continue to training <ArrowRight size={16} aria-hidden />
          </LinkButton>
        )
      }
    >
      <Activity amend={amend} floating={!isEmpty} />
      {!isEmpty && (
        <Await result={report} label="Listing the files" keep>
          {(report) => (
            <div className="screen">
              <LeftOutNotice view={view} files={report.files} />
              <Editing>
                <ReadingQuestions files={report.files} amend={amend} />
              </Editing>
              {corpus && <PeriodsSection />}
              <Contents view={view} files={report.files} amend={amend} />
              <Sources amend={amend} isEmpty={false} />
              {corpus && <AsRead />}
              {corpus && <Duplicates />}
              <Editing>
                <ReadingSection report={report} amend={amend} />
                {corpus && <Merges amend={amend} />}
              </Editing>
            </div>
          )}
        </Await>
      )}
      {isEmpty && !amend.running && <Sources amend={amend} isEmpty />}
    </Page>
  );
}

function Sources({ amend, isEmpty }: { amend: Amendments; isEmpty: boolean }): ReactNode {
  return (
    <Editing>
      <FileDrop label="Add texts" onFiles={amend.add}>
        {isEmpty ? <h2>Drop dated texts here</h2> : <h3>Drop more files here</h3>}
        <p className="muted">
          Text, tables, TEI, ALTO, HTML, Word, PDF or tagged corpora, loose, in folders or zipped. A
          year in the name of a file or its folder dates it: <code>1850s.txt</code>.
        </p>
      </FileDrop>
      {isEmpty && (
        <div className="row muted">
          Nothing to hand?
          <Button onPress={amend.addSample}>Use the State of the Union addresses</Button>
        </div>
      )}
    </Editing>
  );
}
