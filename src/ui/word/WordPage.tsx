import { Group, Pencil } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import type { Period } from "../../study/api/corpus";
import type { Lookup, Source } from "../../study/api/words";
import { partsOfSense } from "../../study/api/senses";
import type { Model } from "../../study/model";
import { Editing } from "../frame/Editing";
import { useManifest } from "../frame/study-context";
import { useHref } from "../frame/view";
import { Button, LinkButton } from "../kit/Button";
import { plural } from "../kit/format";
import { Notice } from "../kit/Notice";
import { Page, Section } from "../kit/Page";
import { WordLink } from "../kit/WordLink";
import { WordNote } from "../study/WordNote";
import { ConceptDialog } from "./ConceptDialog";
import { FrequencyCurve } from "./curves/FrequencyCurve";
import { MeaningSections, SectionLinks } from "./MeaningSections";
import { JoinButton } from "./PhraseList";
import { ScopeBar, useHasTexts } from "./ScopeBar";
import { periodNamed, type Reading, type Subject, SubjectContext } from "./subject";
import { ReadingPane } from "./texts/ReadingPane";
import { TextsSection } from "./texts/TextsSection";
import { ViewLinks } from "./ViewLinks";
import { useWordView } from "./word-view";
import { WordList } from "./WordIndex";

const VIEWS = {
  senses: lazy(async () => ({ default: (await import("../senses/SensesView")).SensesView })),
  groups: lazy(async () => ({ default: (await import("../groups/GroupsView")).GroupsView })),
  axes: lazy(async () => ({ default: (await import("../axes/AxesView")).AxesView })),
};

interface Props {
  id: string;
  model?: Model;
  source: Source;
  term: Lookup;
  periods: Period[];
}

export function WordPage(props: Props): ReactNode {
  const { model, term } = props;
  const subject = useSubjectOf(props);
  const href = useHref();
  const [grouping, setGrouping] = useState(false);
  const concept = useManifest().concepts.find(({ name }) => `@${name}` === term.query);
  const { used, vectors, kind, members, matches } = term;
  const views = used && model?.training && kind !== "sense";
  const [{ view: asked }] = useWordView();
  const view = views ? asked : "overview";
  const View = view !== "overview" && VIEWS[view];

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
            {used &&
              !concept &&
              [term.label, ...term.noted].map((word) => <WordNote key={word} word={word} />)}
            {(concept || (used && kind !== "sense")) && (
              <Editing>
                <Button small icon={concept ? Pencil : Group} onPress={() => setGrouping(true)}>
                  {concept ? "Edit the concept" : "Make a concept"}
                </Button>
              </Editing>
            )}
            {used && subject.hasTexts && kind === "phrase" && !/NEAR|"/.test(term.query) && (
              <JoinButton phrase={term.query} label="Join in the next model" />
            )}
            <ScopeBar model={model} />
            {vectors && view === "overview" && <SectionLinks />}
          </div>
        }
      >
        {views && <ViewLinks />}
        {kind === "sense" && (
          <p className="muted">
            One of the{" "}
            <a
              href={href({
                word: term.query.split("#")[0],
                view: "senses",
                ...partsOfSense(term.query.split("#")[1]).ways,
              })}
            >
              senses of “{term.query.split("#")[0]}”
            </a>
            : the uses that you coded as it, and those that are guessed to be.
          </p>
        )}
        {members.length > 0 && <Members lead={concept ? "A concept" : "Any of"} words={members} />}
        {matches && (
          <Members
            lead={`It takes in ${plural(matches.all, "word")}`}
            words={matches.words}
            more={matches.all > matches.words.length}
          />
        )}
        {term.remarks.map(({ kind, text, see }) => (
          <Notice key={text} title={text}>
            {see.length > 0 && (
              <div className="row">
                {kind === "joined" ? "See" : "Near spellings"}: <WordList words={see} />
              </div>
            )}
          </Notice>
        ))}
        {!model && used && (
          <Notice action={<LinkButton href={href({ screen: "train" })}>Go to training</LinkButton>}>
            Neighbours and a trajectory need a trained model. This much comes from the texts alone.
          </Notice>
        )}
        {model && View ? (
          <Suspense>
            <View model={model} />
          </Suspense>
        ) : model && vectors ? (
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
      {grouping && (
        <ConceptDialog
          {...{ model, concept }}
          seed={members.length > 0 ? members : [term.query]}
          onClose={() => setGrouping(false)}
        />
      )}
    </SubjectContext>
  );
}

function Members({
  lead,
  words,
  more,
}: {
  lead: string;
  words: string[];
  more?: boolean;
}): ReactNode {
  return (
    <p className="muted">
      {lead}:{" "}
      {words.map((word, index) => (
        <span key={word}>
          {index > 0 && ", "}
          <WordLink word={word} />
        </span>
      ))}
      {more && " and rarer ones"}
    </p>
  );
}

function useSubjectOf({ id: key, model, source, term, periods }: Props): Subject {
  const [view, setView] = useWordView();
  const hasTexts = useHasTexts(model);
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
  return { key, model, source, term, periods, filters, hasTexts, reading, read };
}
