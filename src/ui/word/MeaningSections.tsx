import { type ReactNode, useDeferredValue } from "react";
import type { Model } from "../../study/model";
import { ChangeVerdict } from "../changes/ChangeVerdict";
import { TypicalUses } from "../changes/TypicalUses";
import { useResult } from "../frame/use-result";
import { useHref } from "../frame/view";
import { Await } from "../kit/Await";
import { LinkButton } from "../kit/Button";
import { Notice } from "../kit/Notice";
import { ModelComparison } from "../models/ModelComparison";
import { NeighbourSurvival } from "../models/NeighbourSurvival";
import { CurvesSection } from "./curves/CurvesSection";
import { NeighboursSection } from "./neighbours/NeighboursSection";
import { vectorNote } from "./provenance";
import { useSubject } from "./subject";
import { DominanceNotice } from "./texts/Evidence";
import { TextsSection } from "./texts/TextsSection";
import { TrajectoryFigure } from "./trajectory/TrajectoryFigure";
import { useWordView } from "./word-view";

/** The page of a term that has vectors. The rest waits for the top, so that the top comes first. */
export function MeaningSections({ model }: { model: Model }): ReactNode {
  const { key, source, term, filters, hasTexts } = useSubject();
  const tested = model.training && model.periods.length > 1 && { ...source, query: term.query };
  const [view] = useWordView();
  const overview = useResult([key, view.with, filters], ({ words }, task) =>
    words.overview({ ...source, model: model.id }, [term.query, ...view.with], filters, task),
  );
  return (
    <div className="word-sections">
      <Await result={overview} label="Finding its neighbours" keep>
        {(found) => (
          <>
            <div className="stack">
              {found.trajectory ? (
                <TrajectoryFigure trajectory={found.trajectory} question={tested || undefined} />
              ) : (
                <>
                  <UnrelatedSpaces />
                  <p className="muted small">{vectorNote(term)}</p>
                </>
              )}
              {tested && <ChangeVerdict {...tested} />}
              <DominanceNotice />
            </div>
            <div id="neighbours">
              <NeighboursSection model={model} overview={found} />
            </div>
            <AfterPaint>
              {tested && hasTexts && <TypicalUses {...tested} />}
              <div id="curves">
                <CurvesSection model={model} overview={found} />
              </div>
              <div id="texts">
                <TextsSection />
              </div>
              {term.vectors === "trained" && (
                <>
                  <ModelComparison model={model} word={term.label} />
                  <NeighbourSurvival model={model} word={term.label} />
                </>
              )}
            </AfterPaint>
          </>
        )}
      </Await>
    </div>
  );
}

function AfterPaint({ children }: { children: ReactNode }): ReactNode {
  return useDeferredValue(true, false) && children;
}

export function SectionLinks(): ReactNode {
  return (
    <nav className="row small section-links" aria-label="On this page">
      <a href="#neighbours">Neighbours</a>
      <a href="#curves">Curves</a>
      <a href="#texts">In the texts</a>
    </nav>
  );
}

function UnrelatedSpaces(): ReactNode {
  const href = useHref();
  return (
    <Notice
      title="This model has no trajectories"
      action={<LinkButton href={href({ screen: "train" })}>Train another model</LinkButton>}
    >
      Each of its periods was trained alone, so a word's place in one says nothing of its place in
      another. The trajectory, all-time neighbours, analogies and a word's similarity to its own
      past are off. Neighbours within a period are sound.
    </Notice>
  );
}
