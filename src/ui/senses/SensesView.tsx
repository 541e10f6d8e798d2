import { Keyboard, Plus, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { MOST_SENSES, type SensesView as Found } from "../../study/api/senses";
import type { Model } from "../../study/model";
import { ReadClosely } from "../encoder/ReadClosely";
import { useReadOnly } from "../frame/study-context";
import { useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { Button } from "../kit/Button";
import { Segmented } from "../kit/Choices";
import { ErrorNotice, Notice } from "../kit/Notice";
import { Section } from "../kit/Page";
import { Repeatable } from "../kit/repeatable";
import { useSubject } from "../word/subject";
import { CodeFiles } from "./CodeFiles";
import { Coder } from "./Coder";
import { CodingFacts } from "./CodingFacts";
import { NameDialog, SenseCard } from "./SenseCard";
import { SharesFigure } from "./SharesFigure";
import { useEditor, useSensesView, useSettled } from "./use-senses";
import "./senses.css";

/** While keys come this fast, the figure waits, so that the next passage never does. */
const CODING_PAUSE_MS = 500;

const METHODS = [
  { value: "clusters", label: "Clustering" },
  { value: "scan", label: "SCAN" },
] as const;

/** A word's senses through time, and the means to correct them. */
export function SensesView({ model }: { model: Model }): ReactNode {
  const { key, source, term, hasTexts } = useSubject();
  const [{ code, encoder, method }, setView] = useSensesView();
  const [adding, setAdding] = useState(false);
  const question = {
    ...source,
    model: model.id,
    query: term.query,
    encoder: encoder ?? undefined,
    method: method ?? undefined,
  };
  const editor = useEditor(question);
  const editable = !useReadOnly() && hasTexts;
  const coding = editable ? code : null;
  const revision = useSettled(editor.revision, coding ? CODING_PAUSE_MS : 0);
  const result = useResult([key, encoder, method, revision], async ({ senses }, task) => ({
    ...(await senses.view(question, task)),
    encoder,
    method,
  }));
  const reader = encoder ? (
    <Button small onPress={() => void setView({ encoder: null })}>
      Do without the encoder
    </Button>
  ) : (
    <ReadClosely
      small
      about={`It reads up to 2,000 uses of “${term.label}”, and tells their senses apart better. Your coding stays.`}
      onRead={(encoder) => void setView({ encoder })}
    />
  );
  // Groups by one way of reading must not be edited under another.
  const { latest } = result;
  const found = latest?.encoder === encoder && latest.method === method ? latest : undefined;
  if (!found || result.error)
    return (
      <div className="stack">
        <Await result={{ ...result, latest: undefined }} label="Reading its uses">
          {() => null}
        </Await>
        {encoder && <div className="row">{reader}</div>}
      </div>
    );

  return (
    <div className="stack senses">
      {coding ? (
        <Coder {...{ question, editor }} senses={found.senses} mode={coding} />
      ) : (
        <Standing found={found}>
          {editable && (
            <Button
              variant="primary"
              icon={Keyboard}
              onPress={() => void setView({ code: "both" })}
            >
              Code passages
            </Button>
          )}
        </Standing>
      )}
      <ErrorNotice error={editor.error} />
      <CodingFacts coding={found.coding} />
      <Repeatable
        value={{
          command: "senses",
          query: term.query,
          scope: source.scope,
          options: { encoder, method: found.suggested && method },
        }}
      >
        <SharesFigure {...{ found, question }} />
      </Repeatable>
      <Section
        title={found.suggested ? "Suggested groups" : "Senses"}
        actions={
          editable && (
            <div className="row">
              {found.suggested && (
                <Segmented
                  label="Found by"
                  inline
                  options={METHODS}
                  value={method ?? "clusters"}
                  onChange={(chosen) =>
                    void setView({ method: chosen === "clusters" ? null : chosen })
                  }
                />
              )}
              {reader}
              <Button small icon={Undo2} isDisabled={!editor.undo} onPress={editor.undo}>
                Undo
              </Button>
              <Button
                small
                icon={Plus}
                isDisabled={found.senses.length >= MOST_SENSES}
                onPress={() => setAdding(true)}
              >
                Add a sense
              </Button>
              {found.grouped && (
                <Button
                  small
                  onPress={() =>
                    void editor.edit({ kind: "own" }).then((done) => done && setAdding(true))
                  }
                >
                  Start from my own senses
                </Button>
              )}
            </div>
          )
        }
      >
        <div className="sense-cards">
          {found.senses.map((sense, place) => (
            <SenseCard
              key={sense.id}
              {...{ found, place, question }}
              editor={editable ? editor : undefined}
            />
          ))}
        </div>
      </Section>
      {hasTexts && <CodeFiles {...{ question, found }} editor={editable ? editor : undefined} />}
      {adding && (
        <NameDialog
          title="Add a sense"
          name=""
          editor={editor}
          editOf={(name) => ({ kind: "add", name })}
          onClose={() => setAdding(false)}
        />
      )}
    </div>
  );
}

/** How far the figure can be trusted. */
function Standing({ found, children }: { found: Found; children: ReactNode }): ReactNode {
  const { senses, coding } = found;
  const shares = senses.flatMap((sense) => sense.shares).filter((one) => one !== null);
  const [title, text] =
    coding.taught + coding.random === 0
      ? senses.length === 1
        ? [
            "Its uses seem to be of one sense",
            "A rare or subtle sense can be missed. If you know of one, split this group, or add the sense and code an example.",
          ]
        : [
            "These groups are suggestions",
            "They are uses with like contexts, which may be senses, or only topics or phrases. Read their passages, name or merge them, and code some.",
          ]
      : shares.every(({ corrected }) => corrected)
        ? [
            "The shares are corrected by your random sample",
            "Their intervals hold even where the model is wrong.",
          ]
        : [
            "Some shares still rest on the model's guesses",
            "Code a random sample, and their intervals will allow for its mistakes.",
          ];
  return (
    <Notice title={title} action={children}>
      {text}
    </Notice>
  );
}
