import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import type { RemoteServices } from "../../study/library";
import { useAction } from "../frame/use-result";
import { Button } from "../kit/Button";
import { ErrorNotice } from "../kit/Notice";
import { TextField } from "../kit/TextField";

const TYPING_PAUSE_MS = 300;

interface Props {
  label: string;
  stored: string;
  store: (services: RemoteServices, text: string) => Promise<void>;
  placeholder?: string;
  autoFocus?: boolean;
  onFocus?: () => void;
}

/** Saves at every pause in typing, and on leaving. */
export function SavedText({ stored, store, ...field }: Props): ReactNode {
  const [draft, setDraft] = useState(stored);
  const unsaved = draft.trim() !== stored.trim();
  const saving = useAction((services) => store(services, draft));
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
