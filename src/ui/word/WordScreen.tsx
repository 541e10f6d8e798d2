import { type ReactNode, useMemo } from "react";
import { conceptNamed } from "../../study/api/words";
import type { Model } from "../../study/model";
import { useManifest } from "../frame/study-context";
import { useResult } from "../frame/use-result";
import { useView, ViewContext } from "../frame/view";
import { Await } from "../kit/Await";
import { Notice } from "../kit/Notice";
import { Page } from "../kit/Page";
import { TurnoverPage } from "../turnover/TurnoverPage";
import { PhraseList } from "./PhraseList";
import { ScopeBar, useScope } from "./ScopeBar";
import { useWordView } from "./word-view";
import { GoToWord, WordIndex } from "./WordIndex";
import { WordPage } from "./WordPage";
import "./word.css";
import { PinnedScope } from "../kit/repeatable";

/** Without a model, it shows what the texts alone can say. */
export function WordScreen({ model }: { model?: Model }): ReactNode {
  const view = useView();
  const scope = useScope(model);
  // The scope goes with every link, so that a neighbour opens in the same part of the texts.
  const written = scope && JSON.stringify(scope);
  const linked = useMemo(() => ({ ...view, scope: written }), [view, written]);
  return (
    <ViewContext value={linked}>
      <PinnedScope value={scope}>
        <Chosen model={model} />
      </PinnedScope>
    </ViewContext>
  );
}

function Chosen({ model }: { model?: Model }): ReactNode {
  const { word } = useView();
  const [view] = useWordView();
  const { concepts, corpus, division, ownFacets } = useManifest();
  const source = { model: model?.id, scope: useScope(model) };
  const concept = view.concept ? conceptNamed(concepts, view.concept) : undefined;
  const typed = concept ? `@${concept.name}` : view.concept ? undefined : word;
  const key = [source, model ? null : [corpus, division], concepts, ownFacets];
  const found = useResult(
    [key, typed],
    typed
      ? ({ words, texts }, task) =>
          Promise.all([words.find(source, typed, task), texts.periods(source)])
      : undefined,
  );

  if (view.phrases) return <PhraseList model={model} />;
  if (view.turnover) return <TurnoverPage model={model} />;
  if (!typed)
    return (
      <WordIndex model={model}>
        {view.concept && <Notice>This study has no concept called “{view.concept}”.</Notice>}
      </WordIndex>
    );

  // The search box is outside the page that loads, so that it keeps the keyboard's focus.
  return (
    <div className="word-screen">
      <GoToWord model={model} />
      {!found.value && (
        <Page title={concept?.name ?? word}>
          {Boolean(found.error) && <ScopeBar model={model} />}
        </Page>
      )}
      <Await result={found} label="Finding the word">
        {([term, periods]) => {
          const id = JSON.stringify([key, term.query]);
          return <WordPage key={id} {...{ id, model, source, term, periods }} />;
        }}
      </Await>
    </div>
  );
}
