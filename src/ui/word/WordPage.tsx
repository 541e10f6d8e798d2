import { Group, Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Period } from "../../study/api/corpus";
import type { Term } from "../../study/api/words";
import { type Lookup, whyMissing } from "../../study/api/words";
import type { Model } from "../../study/model";
import { useManifest } from "../frame/study-context";
import { useHref } from "../frame/view";
import { Button, LinkButton } from "../kit/Button";
import { Notice } from "../kit/Notice";
import { Page, Section } from "../kit/Page";
import { WordLink } from "../kit/WordLink";
import { WordNote } from "../study/WordNote";
import { type Concept, ConceptDialog } from "./ConceptDialog";
import { FrequencyCurve } from "./curves/FrequencyCurve";
import { MeaningSections, SectionLinks } from "./MeaningSections";
import { periodNamed, type Reading, type Subject, SubjectContext } from "./subject";
import { ReadingPane } from "./texts/ReadingPane";
import { TextsSection } from "./texts/TextsSection";
import { useWordView } from "./word-view";
import { WordList } from "./WordIndex";

interface Props {
  id: string;
  model?: Model;
  term: Term;
  concept?: Concept;
  /** One for each of the term's words. */
  lookups: Lookup[];
  periods: Period[];
}

export function WordPage({ id, model, term, concept, lookups, periods }: Props): ReactNode {
  const subject = useSubjectOf(id, model, term, periods);
  const href = useHref();
  const [grouping, setGrouping] = useState(false);
  const followed = lookups.some(({ hasVectors }) => hasVectors);
  const used = lookups.some(({ uses }) => uses);
  const missing = lookups.filter(({ hasVectors, uses }) => (model ? !hasVectors : !uses));

  const actions = model && (concept || followed) && (
    <Button small icon={concept ? Pencil : Group} onPress={() => setGrouping(true)}>
      {concept ? "Edit the concept" : "Make a concept"}
    </Button>
  );
  return (
    <SubjectContext value={subject}>
      <Page
        title={
          <span dir="auto" translate="no">
            {term.label}
          </span>
        }
        lead={
          <div className="row word-tools">
            {concept ? (
              <Members words={term.words} />
            ) : (
              (followed || used) && <WordNote word={term.label} />
            )}
            {actions}
            {followed && <SectionLinks />}
          </div>
        }
      >
        {missing.map((lookup) => (
          <Notice key={lookup.word} title={whyMissing(lookup, model?.training?.settings.minCount)}>
            {lookup.near.length > 0 && (
              <div className="row">
                Near spellings: <WordList words={lookup.near} />
              </div>
            )}
          </Notice>
        ))}
        {!model && used && (
          <Notice action={<LinkButton href={href({ screen: "train" })}>Go to training</LinkButton>}>
            Neighbours and a trajectory need a trained model. This much comes from the texts alone.
          </Notice>
        )}
        {model && followed ? (
          <MeaningSections model={model} />
        ) : (
          used && (
            <>
              <Section title="Curves">
                <FrequencyCurve />
              </Section>
              <TextsSection />
            </>
          )
        )}
      </Page>
      {subject.reading && <ReadingPane reading={subject.reading} />}
      {model && grouping && (
        <ConceptDialog
          {...{ model, concept }}
          seed={term.words}
          onClose={() => setGrouping(false)}
        />
      )}
    </SubjectContext>
  );
}

function Members({ words }: { words: string[] }): ReactNode {
  return (
    <span>
      A concept:{" "}
      {words.map((word, index) => (
        <span key={word}>
          {index > 0 && ", "}
          <WordLink word={word} />
        </span>
      ))}
    </span>
  );
}

function useSubjectOf(
  key: string,
  model: Model | undefined,
  term: Term,
  periods: Period[],
): Subject {
  const [view, setView] = useWordView();
  const manifest = useManifest();
  const period = periodNamed(periods, view.period);
  const reading: Reading | undefined =
    period === undefined
      ? undefined
      : {
          period,
          beside: view.beside
            ? { word: view.beside, period: periodNamed(periods, view.besideIn) ?? period }
            : undefined,
          collocate: view.collocate ?? undefined,
        };

  function read(next: Reading | undefined): void {
    const { beside, collocate = null } = next ?? {};
    void setView({
      period: next ? periods[next.period].label : null,
      beside: beside?.word ?? null,
      besideIn: beside && beside.period !== next?.period ? periods[beside.period].label : null,
      collocate,
    });
  }

  const filters = { hideRare: view.hideRare, hideStop: view.hideStop };
  const hasTexts = manifest.hasTexts && (!model || model.training !== undefined);
  const tested = model?.training && periods.length > 1 && !view.concept;
  const testedWord = tested ? term.label : undefined;
  return { key, model, term, periods, filters, hasTexts, testedWord, reading, read };
}
