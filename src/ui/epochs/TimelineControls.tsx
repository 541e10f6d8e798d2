import { FileUp, ListChecks } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { EpochChoices, Timeline } from "../../study/api/epochs";
import { useManifest, useServices } from "../frame/study-context";
import { Button } from "../kit/Button";
import { Segmented, Slider } from "../kit/Choices";
import { Dialog } from "../kit/Dialog";
import { plural } from "../kit/format";
import { NumberField } from "../kit/NumberField";
import { NgramDrop, TermsDialog } from "./SourceDialogs";
import { useChoices } from "./use-epochs";

const PROCEDURES = [
  { value: "joint", label: "Wordtide’s" },
  { value: "paper", label: "The paper’s" },
] as const;

/** The thumb keeps up with the hand, while the timeline follows. */
function EpochSlider({
  timeline,
  onChange,
}: {
  timeline: Timeline;
  onChange: (epochs?: number) => void;
}): ReactNode {
  const { supported, fewest, most } = timeline.counts;
  const [dragged, setDragged] = useState<number>();
  if (dragged === timeline.epochs.length) setDragged(undefined);
  return (
    <Slider
      label="Epochs"
      min={fewest}
      max={most}
      value={Math.min(most, dragged ?? timeline.epochs.length)}
      isDisabled={fewest === most}
      format={(count) => (count === supported ? `${count}, as found` : String(count))}
      onChange={(count) => {
        setDragged(count);
        onChange(count === supported ? undefined : count);
      }}
    />
  );
}

/** They stay in view without a timeline, since a choice may be why there is none. */
export function TimelineControls(props: { timeline?: Timeline; onFiles: () => void }): ReactNode {
  const { timeline } = props;
  const { epochs } = useServices();
  const { corpus } = useManifest();
  const { terms, procedure = "joint", from, to, ngrams } = useChoices().choices;
  const [dialog, setDialog] = useState<"terms" | "ngrams">();
  const close = (): void => setDialog(undefined);
  const choose = (changes: EpochChoices): void =>
    void epochs.choose({ epochs: undefined, ...changes });
  const allYears = { from: undefined, to: undefined };
  return (
    <div className="toolbar epoch-controls">
      {timeline && (
        <EpochSlider timeline={timeline} onChange={(count) => choose({ epochs: count })} />
      )}
      <Segmented
        label="Procedure"
        options={PROCEDURES}
        value={procedure}
        onChange={(procedure) => choose({ procedure })}
      />
      <NumberField
        label="From"
        years
        max={to}
        value={from ?? timeline?.dates[0].from ?? NaN}
        onChange={(from) => choose({ from })}
      />
      <NumberField
        label="To"
        years
        min={from}
        value={to ?? timeline?.dates.at(-1)?.to ?? NaN}
        onChange={(to) => choose({ to })}
      />
      {(from ?? to) !== undefined && (
        <Button variant="quiet" onPress={() => choose(allYears)}>
          All years
        </Button>
      )}
      <Button icon={ListChecks} onPress={() => setDialog("terms")}>
        {terms ? `Your ${plural(terms.length, "term")}` : "Default terms"}
      </Button>
      <Button icon={FileUp} onPress={() => setDialog("ngrams")}>
        Ngram files
      </Button>
      {ngrams && corpus && (
        <Button variant="quiet" onPress={() => choose({ ngrams: undefined, ...allYears })}>
          Back to the texts
        </Button>
      )}
      {dialog === "terms" && <TermsDialog current={timeline?.terms ?? []} onClose={close} />}
      {dialog === "ngrams" && (
        <Dialog title="Use Google Books Ngram files" onClose={close}>
          <NgramDrop
            onRead={() => {
              close();
              props.onFiles();
            }}
          />
        </Dialog>
      )}
    </div>
  );
}
