import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Model } from "../../study/model";
import { Editing } from "../frame/Editing";
import { useManifest } from "../frame/study-context";
import { useResult } from "../frame/use-result";
import { useGo, useHref } from "../frame/view";
import { Await } from "../kit/Await";
import { Button, LinkButton } from "../kit/Button";
import { Page, Section } from "../kit/Page";
import { WordLink } from "../kit/WordLink";
import { ConceptDialog } from "./ConceptDialog";
import { ScopeBar, useHasTexts, useScope } from "./ScopeBar";
import { WordSearch } from "./WordSearch";

export function GoToWord({ model }: { model?: Model }): ReactNode {
  const go = useGo();
  return (
    <search>
      <WordSearch
        label="Find a word"
        hideLabel
        placeholder="Find a word or phrase"
        model={model?.id}
        onPick={(word) => go({ screen: "word", word })}
      />
    </search>
  );
}

export function WordList({ words }: { words: string[] }): ReactNode {
  return (
    <ul className="word-list">
      {words.map((word) => (
        <li key={word}>
          <WordLink word={word} />
        </li>
      ))}
    </ul>
  );
}

/** The ways in, while no word is chosen. */
export function WordIndex({ model, children }: { model?: Model; children: ReactNode }): ReactNode {
  const { notes, concepts, corpus } = useManifest();
  const href = useHref();
  const [hasTexts, scope] = [useHasTexts(model), useScope(model)];
  const [grouping, setGrouping] = useState(false);
  const common = useResult([model?.id ?? corpus], ({ words }) => words.commonest(model?.id));
  const starred = notes.filter((note) => note.starred).map(({ word }) => word);
  return (
    <Page
      title="Words"
      lead="Follow a word through time: the company it kept, the path its meaning took, and the passages that show it."
    >
      {children}
      <div className="word-index-search">
        <GoToWord model={model} />
        <p className="muted small">
          A word; a phrase, <code>civil war</code>; a pattern, <code>nation*</code>; a list,{" "}
          <code>oil, coal, gas</code>; or one near another, <code>security NEAR social</code>.
        </p>
      </div>
      {scope && <ScopeBar model={model} />}
      {starred.length > 0 && (
        <Section title="Starred">
          <WordList words={starred} />
        </Section>
      )}
      <Section
        title="Common in these texts"
        lead={
          model && (
            <>
              Or see <a href={href({ screen: "changes" })}>which words changed most</a>.
            </>
          )
        }
      >
        <Await result={common}>{(words) => <WordList words={words} />}</Await>
      </Section>
      {hasTexts && (
        <Section
          title="New and lost words"
          lead="Words and phrases that appear, vanish, rise or fall, and when."
        >
          <LinkButton href={href({ screen: "word", word: null, turnover: "true" })}>
            Find new and lost words
          </LinkButton>
        </Section>
      )}
      {hasTexts && (
        <Section
          title="Phrases"
          lead="Words that stand together far more often than chance would have it, period by period."
        >
          <LinkButton href={href({ screen: "word", word: null, phrases: "true" })}>
            Find the phrases
          </LinkButton>
        </Section>
      )}
      <Section
        title="Concepts"
        lead="A concept is a group of words that you follow as one, such as nation, nations, national and fatherland."
      >
        {concepts.length > 0 && (
          <ul className="concept-list">
            {concepts.map(({ name, words }) => (
              <li key={name}>
                <a href={href({ screen: "word", word: null, concept: name })}>{name}</a>{" "}
                <span className="muted">{words.join(", ")}</span>
              </li>
            ))}
          </ul>
        )}
        <Editing>
          <Button icon={Plus} onPress={() => setGrouping(true)}>
            New concept
          </Button>
        </Editing>
        {grouping && <ConceptDialog model={model} onClose={() => setGrouping(false)} />}
      </Section>
    </Page>
  );
}
