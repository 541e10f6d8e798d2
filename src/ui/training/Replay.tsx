import { Pause, RotateCcw } from "lucide-react";
import { useQueryState } from "nuqs";
import { type ReactNode, useEffect, useState } from "react";
import type { Model } from "../../study/model";
import type { Film } from "../../study/services/training";
import { useResult } from "../frame/use-result";
import { useGo } from "../frame/view";
import { Button } from "../kit/Button";
import { Segmented, Slider } from "../kit/Choices";
import { formatPercent } from "../kit/format";
import { Section } from "../kit/Page";
import { Scene } from "./Scene";

const FRAME_MS = 650;

function Player({
  film,
  model,
  picker,
}: {
  film: Film;
  model: Model;
  picker: ReactNode;
}): ReactNode {
  const go = useGo();
  const last = film.frames.length - 1;
  const [{ at, playing }, setHead] = useState({ at: last, playing: false });
  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => setHead({ at: at + 1, playing: at + 1 < last }), FRAME_MS);
    return () => clearTimeout(timer);
  }, [at, playing, last]);

  return (
    <>
      <div className="scene-controls">
        {last > 0 && (
          <>
            <Button
              icon={playing ? Pause : RotateCcw}
              onPress={() => setHead({ at: at === last ? 0 : at, playing: !playing })}
            >
              {playing ? "Pause" : at === last ? "Replay" : "Play on"}
            </Button>
            <Slider
              label="Share of the run"
              min={0}
              max={last}
              value={at}
              format={(frame) => formatPercent(film.frames[frame].done)}
              onChange={(at) => setHead({ at, playing: false })}
            />
          </>
        )}
        {picker}
      </div>
      <Scene
        {...{ film, at }}
        periods={model.periods}
        moving={at < last}
        onPick={(word) => go({ screen: "word", model: model.id, word })}
      />
    </>
  );
}

/** The last picture of a run that was watched, and those that led to it. */
export function Replay({ model }: { model: Model }): ReactNode {
  const films = useResult([model.id], ({ training }) => training.films(model.id)).value ?? [];
  const [word, setWord] = useQueryState("word");
  const film = films.find((each) => each.word === word?.trim().toLowerCase()) ?? films[0];
  if (!film) return null;
  const picker = films.length > 1 && (
    <Segmented
      label="Followed words"
      hideLabel
      value={film.word}
      options={films.map(({ word }) => ({ value: word, label: word }))}
      onChange={(word) => void setWord(word)}
    />
  );
  return (
    <Section title={`How “${film.word}” settled`}>
      <Player key={film.word} {...{ film, model, picker }} />
    </Section>
  );
}
