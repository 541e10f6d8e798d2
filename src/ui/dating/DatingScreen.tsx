import { CalendarSearch, FileUp } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import { FileTrigger } from "react-aria-components";
import { yearLabel } from "../../study/api/corpus";
import { CLASSIFIERS } from "../../study/api/dating";
import type { Model } from "../../study/model";
import { useAction, useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { Button } from "../kit/Button";
import { Segmented } from "../kit/Choices";
import { ErrorNotice } from "../kit/Notice";
import { Page } from "../kit/Page";
import { TextField } from "../kit/TextField";
import { AccuracySection } from "./AccuracySection";
import { Answer } from "./Answer";
import { useDraft } from "./use-draft";
import "./dating.css";

const CHOICES = {
  frequencies: {
    label: "Word frequencies",
    hint: "Asks in which years the text's words and spellings were commonest. Usually the more accurate.",
    waiting: "Learning when each word was in use",
  },
  forest: {
    label: "Word vectors",
    hint: "The method of Lin et al.: a random forest over the text's average vector in each period.",
    waiting: "Growing the forest",
  },
};

export function DatingScreen({ model }: { model?: Model }): ReactNode {
  const [classifier, setClassifier] = useQueryState(
    "classifier",
    parseAsStringLiteral(CLASSIFIERS).withDefault("frequencies"),
  );
  const [draft, setDraft] = useDraft();
  // The text stays out of the address, which browsers keep in their history and may sync.
  const [text, setText] = useState(draft);
  const request = { model: model?.id, classifier };
  const result = useResult(
    [request, text],
    text ? ({ dating }, task) => dating.date(text, request, task) : undefined,
  );
  const open = useAction(async ({ dating }, _, data: File) => {
    const read = await dating.read({ path: data.name, data });
    setDraft(read);
    setText(read);
  });

  return (
    <Page
      title="Date a text"
      lead="When was it written? The answer comes from comparing it with this study's texts, so it always falls within their years."
    >
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          setText(draft);
        }}
      >
        <div className="dating-text">
          <TextField
            label="The text"
            rows={7}
            value={draft}
            onChange={setDraft}
            placeholder="Paste a passage of unknown date. A few hundred words give a much surer answer than one sentence."
          />
        </div>
        <div className="dating-controls">
          <div className="row">
            <Button
              type="submit"
              variant="primary"
              icon={CalendarSearch}
              isDisabled={!draft.trim()}
            >
              Date it
            </Button>
            <FileTrigger onSelect={(files) => void (files?.[0] && open.run(files[0]))}>
              <Button icon={FileUp} isPending={open.running}>
                Open a file
              </Button>
            </FileTrigger>
          </div>
          <Segmented
            label="Judge by"
            value={classifier}
            onChange={(value) => void setClassifier(value)}
            options={CLASSIFIERS.map((value) => ({ value, label: CHOICES[value].label }))}
            hint={CHOICES[classifier].hint}
          />
        </div>
        <ErrorNotice error={open.error} />
      </form>
      <div role="status" className="visually-hidden">
        {result.value && `The best guess is ${yearLabel(result.value.year)}.`}
      </div>
      <Await result={result} label={CHOICES[classifier].waiting}>
        {(dating) => <Answer dating={dating} edited={draft !== text} />}
      </Await>
      <AccuracySection key={classifier} request={request} length={result.value?.words} />
    </Page>
  );
}
