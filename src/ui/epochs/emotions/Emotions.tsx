import { BookOpen } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Editing } from "../../frame/Editing";
import { useServices } from "../../frame/study-context";
import { useAction, useResult } from "../../frame/use-result";
import { Await } from "../../kit/Await";
import { Button } from "../../kit/Button";
import { Segmented } from "../../kit/Choices";
import { ErrorNotice, Notice } from "../../kit/Notice";
import { Section } from "../../kit/Page";
import { TextField } from "../../kit/TextField";
import { useChoices, useEpochView } from "../use-epochs";
import { Blueprints } from "./Blueprints";
import { Characterisation } from "./Characterisation";
import { LexiconDialog } from "./LexiconDialog";

const SCOPES = [
  { value: "all", label: "Anywhere" },
  { value: "near", label: "Within five words of…" },
] as const;

function NearForm(): ReactNode {
  const { near } = useChoices().choices;
  const [text, setText] = useState(near?.join(", ") ?? "");
  const save = useAction(({ epochs }) => epochs.chooseTerms("near", text));
  return (
    <form
      className="toolbar"
      onSubmit={(event) => {
        event.preventDefault();
        void save.run();
      }}
    >
      <TextField label="Terms, with commas between" value={text} onChange={setText} />
      <Button type="submit">Count</Button>
      <ErrorNotice error={save.error} />
    </form>
  );
}

export function Emotions(): ReactNode {
  const { epochs } = useServices();
  const { choices, key } = useChoices();
  const [{ emotions }, setView] = useEpochView();
  const scope = choices.ngrams ? "all" : (emotions ?? "all");
  const [choosing, setChoosing] = useState(false);
  const lexicon = useResult([key], (services) => services.epochs.lexicon()).latest;
  const portrait = useResult(
    [key, scope, lexicon?.fits],
    lexicon?.fits ? (services, task) => services.epochs.emotions(scope, task) : undefined,
  );
  const chooseLexicon = (
    <Button icon={BookOpen} onPress={() => setChoosing(true)}>
      Change the lexicon
    </Button>
  );
  return (
    <>
      <Section
        title="Emotion blueprints"
        lead={
          lexicon &&
          `How the uses of emotion words divide among eight emotions and two attitudes. Lexicon: ${lexicon.name}. Words are counted whatever their sense or negation, so read the words behind a figure before you quote it.`
        }
        actions={<Editing>{chooseLexicon}</Editing>}
      >
        {lexicon?.fits === false && (
          <Notice
            title="These texts do not look English"
            action={
              <Editing>
                <Button onPress={() => void epochs.choose({ forceEnglish: true })}>
                  They are English
                </Button>
              </Editing>
            }
          >
            The built-in lexicon is English, so it has not been applied. Load one in their language.
          </Notice>
        )}
        {lexicon?.fits && !choices.ngrams && (
          <div className="toolbar">
            <Segmented
              label="Count emotion words"
              options={SCOPES}
              value={scope}
              onChange={(emotions) => void setView({ emotions })}
            />
            {scope === "near" && (
              <Editing>
                <NearForm />
              </Editing>
            )}
          </div>
        )}
      </Section>
      <Await result={portrait} label="Counting emotion words">
        {(found) => (
          <>
            {found.notices.map((notice) => (
              <Notice key={notice}>{notice}</Notice>
            ))}
            <Blueprints portrait={found} scope={scope} />
            <Characterisation portrait={found} scope={scope} />
          </>
        )}
      </Await>
      {choosing && <LexiconDialog licence={lexicon?.licence} onClose={() => setChoosing(false)} />}
    </>
  );
}
