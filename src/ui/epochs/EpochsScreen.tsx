import { ArrowRight } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import type { Timeline } from "../../study/api/epochs";
import { Editing } from "../frame/Editing";
import { useManifest } from "../frame/study-context";
import { useAction, useResult } from "../frame/use-result";
import { useGo, useHref } from "../frame/view";
import { Await } from "../kit/Await";
import { Button, LinkButton } from "../kit/Button";
import { ErrorNotice, Notice } from "../kit/Notice";
import { Empty, Page } from "../kit/Page";
import { Boundaries } from "./Boundaries";
import { Emotions } from "./emotions/Emotions";
import { NgramDrop } from "./SourceDialogs";
import { TermTests } from "./term-tests/TermTests";
import { TimelineControls } from "./TimelineControls";
import { TimelineFigure } from "./TimelineFigure";
import { TABS, useChoices, useEpochView } from "./use-epochs";
import "./epochs.css";

const TITLES = { boundaries: "Boundaries", tests: "Test a term", emotions: "Emotions" };

function Findings({ timeline }: { timeline: Timeline }): ReactNode {
  const [{ tab, boundary }, setView] = useEpochView();
  const tabs = useRef<HTMLDivElement>(null);
  async function select(year: number): Promise<void> {
    await setView({ tab: "boundaries", boundary: year });
    tabs.current?.scrollIntoView({ behavior: "smooth" });
  }
  return (
    <>
      {timeline.notices.map((notice) => (
        <Notice key={notice}>{notice}</Notice>
      ))}
      <TimelineFigure
        timeline={timeline}
        selected={boundary ?? undefined}
        onSelect={(year) => void select(year)}
      />
      <Tabs
        ref={tabs}
        className="stack epoch-tabs"
        selectedKey={tab}
        onSelectionChange={(key) => void setView({ tab: TABS.find((name) => name === key) })}
      >
        <TabList aria-label="The evidence">
          {TABS.map((name) => (
            <Tab key={name} id={name}>
              {TITLES[name]}
            </Tab>
          ))}
        </TabList>
        <TabPanel id="boundaries" className="screen">
          <Boundaries timeline={timeline} />
        </TabPanel>
        <TabPanel id="tests" className="screen">
          <TermTests timeline={timeline} />
        </TabPanel>
        <TabPanel id="emotions" className="screen">
          <Emotions />
        </TabPanel>
      </Tabs>
    </>
  );
}

function NoSource(): ReactNode {
  const href = useHref();
  return (
    <Page title="Epochs">
      <Empty
        title="There are no dated texts yet"
        action={
          <LinkButton variant="primary" href={href({ screen: "corpus" })}>
            Add texts
          </LinkButton>
        }
      >
        The timeline needs no training, only texts. Word counts from Google Books can stand in for
        them.
      </Empty>
      <Editing>
        <NgramDrop />
      </Editing>
    </Page>
  );
}

function Epochs(): ReactNode {
  const { hasTexts } = useManifest();
  const { choices, key } = useChoices();
  const go = useGo();
  // Ngram files that are chosen again answer what could not be counted without them.
  const [readings, setReadings] = useState(0);
  const result = useResult([key, readings], ({ epochs }, task) => epochs.timeline(task));
  const timeline = result.error ? undefined : result.latest;
  const adopt = useAction(async ({ epochs }) => {
    await epochs.adoptAsPeriods();
    go({ screen: "train" });
  });
  return (
    <Page
      title="Epochs"
      lead={
        choices.ngrams
          ? `Where the vocabulary of Google Books turns over, from ${choices.ngrams.name}.`
          : "Where the vocabulary of your texts turns over, and how strong the evidence is."
      }
      actions={
        hasTexts &&
        !choices.ngrams && (
          <Editing>
            <Button
              icon={ArrowRight}
              isDisabled={!timeline?.boundaries.length || result.loading}
              onPress={() => void adopt.run()}
            >
              Use as periods of a new model
            </Button>
          </Editing>
        )
      }
    >
      <div className="stack">
        <ErrorNotice error={adopt.error} />
        <Editing>
          <TimelineControls timeline={timeline} onFiles={() => setReadings(readings + 1)} />
        </Editing>
        <Await result={result} label="Finding the epochs" keep>
          {(found) => <Findings key={readings} timeline={found} />}
        </Await>
      </div>
    </Page>
  );
}

export function EpochsScreen(): ReactNode {
  const { corpus, epochs } = useManifest();
  return corpus || epochs?.ngrams ? <Epochs /> : <NoSource />;
}
