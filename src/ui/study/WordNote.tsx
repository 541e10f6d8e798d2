import { NotebookPen, Star } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Editing } from "../frame/Editing";
import { useManifest } from "../frame/study-context";
import { useAction } from "../frame/use-result";
import { Button } from "../kit/Button";
import { ErrorNotice } from "../kit/Notice";
import { SavedText } from "./SavedText";
import "./study.css";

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
        <SavedText
          label={`Your note on “${word}”`}
          store={({ notebook }, text) => notebook.annotate(word, { text })}
          stored={note?.text ?? ""}
          autoFocus={adding}
          onFocus={() => setAdding(true)}
        />
      )}
    </div>
  );
}
