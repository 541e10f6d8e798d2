import { parseAsString, parseAsStringLiteral, useQueryState, useQueryStates } from "nuqs";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { RouterProvider } from "react-aria-components";
import { Notice } from "../kit/Notice";
import { StartScreen } from "../start/StartScreen";
import { Alerts } from "./Alerts";
import { Masthead } from "./Masthead";
import { ScreenBoundary } from "./ScreenBoundary";
import { useStudyOpener } from "./use-study-opener";
import { navigate, SCREENS, useView, ViewContext } from "./view";

const StudyGate = lazy(async () => ({ default: (await import("./StudyGate")).StudyGate }));

const BlindCoding = lazy(async () => ({
  default: (await import("../senses/BlindCoding")).BlindCoding,
}));

const VIEW_KEYS = {
  study: parseAsString,
  screen: parseAsStringLiteral(SCREENS),
  model: parseAsString,
  word: parseAsString,
};

export function App(): ReactNode {
  const [view] = useQueryStates(VIEW_KEYS);
  if (!isSecureContext)
    return (
      <main className="page">
        <Notice tone="error" title="Wordtide needs an https address">
          Browsers keep studies safely only for pages served over https, or from localhost.
        </Notice>
      </main>
    );
  return (
    <ViewContext value={view}>
      <RouterProvider navigate={(href) => navigate(href)}>
        <Views />
      </RouterProvider>
    </ViewContext>
  );
}

function Views(): ReactNode {
  const view = useView();
  // A study stays open while it trains, until the user agrees to leave it.
  const [training, setTraining] = useState<string>();
  const study = training ?? view.study;
  const opening = useStudyOpener();
  const [coding] = useQueryState("coding");
  return (
    <>
      <ScreenBoundary key={study}>
        <Suspense fallback={<Masthead />}>
          {study ? (
            <StudyGate study={study} onTraining={setTraining} />
          ) : coding ? (
            <BlindCoding />
          ) : (
            <StartScreen onOpen={opening.open} />
          )}
        </Suspense>
      </ScreenBoundary>
      <Alerts progress={opening.progress} />
    </>
  );
}
