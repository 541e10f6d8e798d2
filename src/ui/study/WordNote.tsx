import { NotebookPen, Star } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { Editing } from "../frame/Editing";
import { useManifest } from "../frame/study-context";
import { useAction } from "../frame/use-result";
import { Button } from "../kit/Button";
import { ErrorNotice } from "../kit/Notice";
import { TextField } from "../kit/TextField";
import "./study.css";

const TYPING_PAUSE_MS = 300;

/** A word's star and note. */
export function WordNote({ word }: { word: string }): ReactNode {
  return (
    <Editing>
      <Annotation key={word} word={word} />
    </Editing>
  );
}

function Annotation({ word }: { word: string }): ReactNode {
  const note = useManifest().notes.find((note) => note.word === word);
  const starred = note?.starred ?? false;
  const [adding, setAdding] = useState(false);
  const star = useAction(({ notebook }) => notebook.annotate(word, { starred: !starred }));
  const writing = adding || Boolean(note?.text);
  return (
    <div className="word-note">
      <div className="row">
        <Button
          small
          icon={Star}
          aria-label={`Star ${word}`}
          aria-pressed={starred}
          onPress={() => void star.run()}
        >
          {starred ? "Starred" : "Star"}
        </Button>
        {!writing && (
          <Button small icon={NotebookPen} onPress={() => setAdding(true)}>
            Add a note
          </Button>
        )}
      </div>
      <ErrorNotice error={star.error} />
      {writing && (
        <NoteEditor
          word={word}
          stored={note?.text ?? ""}
          autoFocus={adding}
          onFocus={() => setAdding(true)}
        />
      )}
    </div>
  );
}

interface EditorProps {
  word: string;
  stored: string;
  autoFocus: boolean;
  onFocus: () => void;
}

/** Saves at every pause in typing, and on leaving. */
function NoteEditor({ word, stored, ...field }: EditorProps): ReactNode {
  const [draft, setDraft] = useState(stored);
  const unsaved = draft.trim() !== stored.trim();
  const saving = useAction(({ notebook }) => notebook.annotate(word, { text: draft }));
  const save = (): void => void (unsaved && saving.run());
  const saveLatest = useEffectEvent(save);

  useEffect(() => () => saveLatest(), []);
  useEffect(() => {
    if (!unsaved) return;
    const pause = setTimeout(() => saveLatest(), TYPING_PAUSE_MS);
    const holdPage = (event: Event): void => {
      saveLatest();
      event.preventDefault();
    };
    addEventListener("beforeunload", holdPage);
    return () => {
      clearTimeout(pause);
      removeEventListener("beforeunload", holdPage);
    };
  }, [draft, unsaved]);

  const state = saving.error ? "Not saved" : unsaved ? "Saving…" : "Saved with the study";
  return (
    <>
      <TextField
        {...field}
        label={`Your note on “${word}”`}
        rows={3}
        value={draft}
        onChange={setDraft}
        onBlur={save}
        hint={draft || unsaved ? state : "It is saved as you type"}
      />
      <ErrorNotice error={saving.error} action={<Button onPress={save}>Try again</Button>} />
    </>
  );
}
