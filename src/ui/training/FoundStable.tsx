import { type ReactNode, useState } from "react";
import type { Period } from "../../study/api/corpus";
import type { TrainingStatus } from "../../study/services/training";
import { periodColour } from "../kit/colours";
import { plural } from "../kit/format";
import { Section } from "../kit/Page";
import { FollowButton } from "./FollowButton";
import { pairLabels } from "./pairs";

const SHOWN = 8;

interface Props {
  periods: Period[];
  status: TrainingStatus;
  onFollow: (word: string) => void;
}

export function FoundStable({ periods, status, onFollow }: Props): ReactNode {
  const { history, newlyStable } = status;
  const pairs = pairLabels(periods);
  const [found, setFound] = useState({ iteration: -1, words: pairs.map((): string[] => []) });
  if (found.iteration !== history.length) {
    const words = found.words.map((earlier, pair) =>
      [...new Set([...(newlyStable[pair] ?? []), ...earlier])].slice(0, SHOWN),
    );
    setFound({ iteration: history.length, words });
  }
  const counts = history.findLast(({ stable }) => stable)?.stable;

  return (
    <Section
      title="Stable words as they are found"
      lead="Words that keep their neighbours from one period to the next, newest first. Some drop out again."
    >
      {counts ? (
        <dl className="period-words">
          {pairs.map((label, pair) => (
            <div key={label}>
              <dt>
                <strong style={{ color: periodColour(pair, pairs.length) }}>{label}</strong>
                <span>{plural(counts[pair], "word")}</span>
              </dt>
              <dd>
                {found.words[pair].slice(0, counts[pair]).map((word) => (
                  <FollowButton key={word} word={word} onFollow={onFollow} />
                ))}
              </dd>
            </div>
          ))}
        </dl>
      ) : (
        <p className="muted">The search begins once each period has vectors of its own.</p>
      )}
    </Section>
  );
}
