import { useQueryState } from "nuqs";
import { type ReactNode, Suspense, useEffect, useRef, useState } from "react";
import { AmendmentsContext, useAmendmentState } from "../corpus/use-amendments";
import { Button } from "../kit/Button";
import { Select } from "../kit/Choices";
import { formatPercent } from "../kit/format";
import { ErrorNotice, Notice } from "../kit/Notice";
import { Waiting } from "../kit/Waiting";
import { useLibrary } from "./library-context";
import { Masthead } from "./Masthead";
import { ScreenBoundary } from "./ScreenBoundary";
import { SCREEN_ENTRIES } from "./screens";
import { useManifest, useModel, useTrainingStatus } from "./study-context";
import { type Screen, SCREENS, useHref, useView } from "./view";

export function StudyFrame({ takeOver }: { takeOver?: () => void }): ReactNode {
  const view = useView();
  const { name, models, hasTexts } = useManifest();
  const library = useLibrary();
  const model = useModel();
  const amendments = useAmendmentState();
  const [home] = useState<Screen>(model ? "word" : models.length > 0 ? "train" : "corpus");
  const screen = view.screen ?? home;
  const { title, Component } = SCREEN_ENTRIES[screen];
  const subject = screen === "word" && view.word ? view.word : title;
  useEffect(() => void (document.title = `${subject} · ${name} · Wordtide`), [subject, name]);

  // Firefox puts the question to the user, so it waits until there is work of theirs to lose.
  const hasWork = hasTexts && models.length > 0;
  useEffect(() => void (hasWork && library.persist()), [library, hasWork]);

  const lostModel = view.model && model && !models.some(({ id }) => id === view.model);
  return (
    <>
      <Masthead name={name} tools={<ModelPicker />}>
        <ScreenLinks current={screen} />
      </Masthead>
      <main id="main" className="page" tabIndex={-1}>
        {takeOver && (
          <Notice
            tone="warning"
            title="This study is open in another tab"
            action={<Button onPress={takeOver}>Work here instead</Button>}
          >
            You can read it here, but only one tab at a time can change it.
            {models.some(({ ready }) => !ready) && " Working here stops any training there."}
          </Notice>
        )}
        {screen !== "corpus" && amendments.running && (
          <Waiting label="Reading" progress={amendments.progress} />
        )}
        {screen !== "corpus" && (
          <ErrorNotice
            title="The texts are as they were"
            error={amendments.error}
            action={<Button onPress={amendments.dismiss}>Dismiss</Button>}
          />
        )}
        {lostModel && (
          <Notice tone="warning">
            The model in this link is no longer in the study, so you are seeing “{model.name}”.
          </Notice>
        )}
        <ScreenBoundary resetKeys={[view]}>
          <Suspense key={screen} fallback={<Waiting />}>
            <AmendmentsContext value={amendments}>
              <Component />
            </AmendmentsContext>
          </Suspense>
        </ScreenBoundary>
      </main>
    </>
  );
}

function ScreenLinks({ current }: { current: Screen }): ReactNode {
  const href = useHref();
  const training = useTrainingStatus();
  const active = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    const link = active.current!;
    link.parentElement!.scrollLeft = link.offsetLeft - (innerWidth - link.offsetWidth) / 2;
  }, [current]);
  return (
    <nav className="screen-links" aria-label="Screens">
      {SCREENS.map((screen) => (
        <a
          key={screen}
          ref={screen === current ? active : undefined}
          href={href({ screen })}
          aria-current={screen === current ? "page" : undefined}
        >
          {SCREEN_ENTRIES[screen].title}
          {screen === "train" && training && (
            <span className="badge" aria-hidden>
              {training.state === "paused" ? "paused" : formatPercent(training.done)}
            </span>
          )}
        </a>
      ))}
    </nav>
  );
}

function ModelPicker(): ReactNode {
  const ready = useManifest().models.filter((model) => model.ready);
  const model = useModel();
  const [, setModel] = useQueryState("model", { history: "push" });
  if (!model || ready.length < 2) return null;
  return (
    <Select
      label="Model"
      inline
      value={model.id}
      options={ready.map(({ id, name }) => ({ value: id, label: name }))}
      onChange={(id) => void setModel(id)}
    />
  );
}
