import { type ReactNode, useState } from "react";
import type { Period } from "../../study/api/corpus";
import type { Film } from "../../study/services/training";
import { useResult } from "../frame/use-result";
import { ErrorNotice } from "../kit/Notice";
import { Section } from "../kit/Page";
import { TextField } from "../kit/TextField";
import { Scene } from "./Scene";

interface Props {
  periods: Period[];
  /** The picture is asked for again whenever it changes. */
  glimpses: number;
  typed: string;
  onFollow: (word: string) => void;
}

export function LivePicture({ periods, glimpses, typed, onFollow }: Props): ReactNode {
  const word = typed.trim();
  const { latest, error } = useResult([word, glimpses], async ({ training }) => ({
    word,
    film: await training.follow(word),
  }));
  // A word that is half typed leaves the last one on show.
  const [film, setFilm] = useState<Film>();
  if (latest?.film && latest.film !== film) setFilm(latest.film);

  return (
    <Section
      title={film ? `Following “${film.word}”` : "Follow a word"}
      lead={
        latest?.film === null
          ? `“${latest.word}” is not used often enough in any period to have a vector.`
          : "Its nearest neighbours as they stand. Those that have just arrived are marked."
      }
      actions={
        <TextField
          label="Word to follow"
          hideLabel
          placeholder="Follow another word"
          value={typed}
          onChange={onFollow}
        />
      }
    >
      <ErrorNotice error={error} />
      <Scene
        film={film ?? { word, frames: [] }}
        at={(film?.frames.length ?? 0) - 1}
        periods={periods}
        moving
        onPick={onFollow}
      />
    </Section>
  );
}
