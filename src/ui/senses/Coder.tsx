import { X } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import {
  MOST_SENSES,
  type Prompt,
  type SenseQuestion,
  type SensesView,
} from "../../study/api/senses";
import { useResult } from "../frame/use-result";
import { Button } from "../kit/Button";
import { Segmented } from "../kit/Choices";
import { ErrorNotice } from "../kit/Notice";
import { TextField } from "../kit/TextField";
import { useSubject } from "../word/subject";
import { type Choice, CodingKeys } from "./CodingKeys";
import { NameDialog } from "./SenseCard";
import { type Editor, useSensesView, useSettled } from "./use-senses";

const WIDER = 80;
const MODES = [
  { value: "both", label: "Both in turn" },
  { value: "teach", label: "Those that teach most" },
  { value: "random", label: "The random sample" },
] as const;

interface Props {
  question: SenseQuestion;
  senses: SensesView["senses"];
  mode: (typeof MODES)[number]["value"];
  editor: Editor;
}

/** The button that opened it is gone, and with it the keyboard's place. */
const takeFocus = (element: HTMLElement | null): void => element?.focus({ preventScroll: true });

/** One passage at a time, without its date or the model's guess. */
export function Coder({ question, senses, mode, editor }: Props): ReactNode {
  const { key } = useSubject();
  const [view, setView] = useSensesView();
  const [adding, setAdding] = useState(false);
  const near = useSettled(mode === "teach" ? view.near : "", 300);
  const asked = useResult(
    [key, question.encoder, question.method, editor.revision, mode, near],
    ({ senses }, task) => senses.next(question, { mode, near }, task),
  );
  const prompt = asked.latest;
  const [widened, setWidened] = useState({ id: "", steps: 0 });
  const steps = widened.id === prompt?.passage.id ? widened.steps : 0;
  const wider = useResult(
    [key, widened],
    steps > 0 ? ({ texts }) => texts.quote(question.model, widened.id, steps * WIDER) : undefined,
  );
  const wide = wider.latest?.[0];
  const passage = steps > 0 && wide?.id === widened.id ? wide : prompt?.passage;

  // A key that comes before the next passage is drawn must not code the last one again.
  const answered = useRef<Prompt>(null);
  async function code(sense: number | null): Promise<void> {
    if (!prompt || answered.current === prompt) return;
    answered.current = prompt;
    const codes = [{ use: prompt.passage.id, sense, random: prompt.random }];
    if (!(await editor.edit({ kind: "code", codes }))) answered.current = null;
  }
  const ifShown = (act: () => void): Choice["act"] => prompt && act;
  const answers: Choice[] = [
    ...senses.map(({ id, name, named, words }, place) => ({
      key: String(place + 1),
      label: named ? name : `${name} (${words.slice(0, 2).join(", ")})`.replace(" ()", ""),
      act: ifShown(() => void code(id)),
    })),
    { key: "0", label: "Unclear", act: ifShown(() => void code(null)) },
  ];
  const others: Choice[] = [
    {
      key: "m",
      label: "More context",
      act: ifShown(() => setWidened({ id: prompt!.passage.id, steps: steps + 1 })),
    },
    {
      key: "n",
      label: "New sense",
      act: senses.length < MOST_SENSES ? () => setAdding(true) : undefined,
    },
    { key: "z", label: "Undo", act: editor.undo },
  ];

  return (
    <section className="card stack coder" aria-label="Coding" tabIndex={-1} ref={takeFocus}>
      <div className="toolbar">
        <Segmented
          label="Passages"
          inline
          value={mode}
          options={MODES}
          onChange={(code) => void setView({ code })}
        />
        {mode === "teach" && (
          <TextField
            label="Only with this word near"
            hideLabel
            placeholder="Only with this word near"
            value={view.near}
            onChange={(near) => void setView({ near })}
          />
        )}
        <Button
          small
          variant="quiet"
          icon={X}
          onPress={() => void setView({ code: null, near: null })}
        >
          Stop coding
        </Button>
      </div>
      <p
        className="reading coded-passage"
        dir="auto"
        translate="no"
        aria-live="polite"
        data-use={passage?.id}
      >
        {passage ? (
          <>
            {passage.moreBefore && "… "}
            {passage.before}
            <mark>{passage.match}</mark>
            {passage.after}
            {passage.moreAfter && " …"}
          </>
        ) : (
          !asked.loading && (
            <span className="muted">
              {near ? "No uncoded use has that word near it." : "Every use here is coded."}
            </span>
          )
        )}
      </p>
      <CodingKeys label="Its sense" choices={answers} />
      <CodingKeys label="Other keys" choices={others} />
      <ErrorNotice error={asked.error ?? wider.error} />
      {adding && (
        <NameDialog
          title="Add a sense"
          name=""
          editor={editor}
          editOf={(name) => ({ kind: "add", name })}
          onClose={() => setAdding(false)}
        />
      )}
    </section>
  );
}
