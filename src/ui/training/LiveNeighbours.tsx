import { type ReactNode, useState } from "react";
import type { Period } from "../../study/api/corpus";
import type { LiveNeighbours as Lists } from "../../study/services/training";
import { useResult } from "../frame/use-result";
import { periodColour } from "../kit/colours";
import { plural } from "../kit/format";
import { ErrorNotice } from "../kit/Notice";
import { Section } from "../kit/Page";
import { TextField } from "../kit/TextField";
import { FollowButton } from "./FollowButton";

interface Answer {
  word: string;
  lists?: Lists;
}

interface Props {
  periods: Period[];
  /** The neighbours are asked for again whenever it changes. */
  iteration: number;
  typed: string;
  onFollow: (word: string) => void;
}

export function LiveNeighbours({ periods, iteration, typed, onFollow }: Props): ReactNode {
  const word = typed.trim();
  const { latest, error } = useResult<Answer>(
    [word, iteration],
    word
      ? async ({ training }) => ({ word, lists: await training.liveNeighbours(word) })
      : undefined,
  );
  const [[now, before], setAnswers] = useState<(Answer | undefined)[]>([]);
  if (latest !== now) setAnswers([latest, now]);
  const isNew = (period: number, neighbour: string): boolean =>
    before?.word === now?.word && before?.lists?.[period]?.neighbours.includes(neighbour) === false;

  return (
    <Section
      title="Follow a word"
      lead="Its nearest neighbours in each period, as they stand. Those that have just arrived are marked."
    >
      <TextField
        label="Word to follow"
        hideLabel
        placeholder="Type a word"
        value={typed}
        onChange={onFollow}
      />
      <ErrorNotice error={error} />
      {now && !now.lists && (
        <p className="muted">Its neighbours will appear as soon as the periods have vectors.</p>
      )}
      {now?.lists?.every((list) => !list) ? (
        <p className="muted">
          “{now.word}” is not used often enough in any period to have a vector.
        </p>
      ) : (
        now?.lists && (
          <dl className="period-words" aria-label={`Neighbours of ${now.word}`}>
            {now.lists.map((list, period) => (
              <div key={period}>
                <dt>
                  <strong style={{ color: periodColour(period, periods.length) }}>
                    {periods[period].label}
                  </strong>
                  {list && <span>{plural(list.count, "use")}</span>}
                </dt>
                <dd>
                  {list?.neighbours.map((neighbour) => (
                    <FollowButton
                      key={neighbour}
                      word={neighbour}
                      marked={isNew(period, neighbour)}
                      onFollow={onFollow}
                    />
                  )) ?? <span className="muted small">too few uses</span>}
                </dd>
              </div>
            ))}
          </dl>
        )
      )}
    </Section>
  );
}
