import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import type { Task } from "../../study/api/calls";
import type { EncoderLibrary, EncoderSummary } from "../../study/library";
import { useLibrary } from "../frame/library-context";
import { useLoad, useTask } from "../frame/use-load";
import { useResult } from "../frame/use-result";
import { Button } from "../kit/Button";
import { Select } from "../kit/Choices";
import { Dialog } from "../kit/Dialog";
import { FileDrop } from "../kit/FileDrop";
import { formatBytes } from "../kit/format";
import { ErrorNotice } from "../kit/Notice";
import { Waiting } from "../kit/Waiting";

/** No folder's name can be this. */
const OWN = "/";
const LABELS = new Map([
  ["english", "English"],
  ["multilingual", "Multilingual (about 50 languages, but not Latin)"],
]);

interface Props {
  about: string;
  onRead: (encoder: string) => void;
  onClose: () => void;
}

type Work = (encoders: EncoderLibrary, task: Task) => Promise<unknown>;

export function EncoderDialog({ about, onRead, onClose }: Props): ReactNode {
  const library = useLibrary();
  const isForeign = useResult([], ({ close }) => close.isForeign()).value;
  const listing = useLoad([], async () => (await library.encoders()).list());
  const action = useTask(async (task, work: Work) => {
    await work(await library.encoders(), task).finally(listing.retry);
    return !task.signal?.aborted;
  });
  const stop = useEffectEvent(action.cancel);
  useEffect(() => () => stop(), []);

  const [picked, setPicked] = useState<string>();
  const encoders = (listing.latest ?? []).filter(({ name }) => !isForeign || name !== "english");
  const name = picked ?? (encoders.find(({ ready }) => ready) ?? encoders[0])?.name;
  const chosen = encoders.find((encoder) => encoder.name === name);
  const isKnown = encoders.length > 0 && isForeign !== undefined;

  async function read(): Promise<void> {
    if (chosen!.ready || (await action.run((all, task) => all.download(name, task)))) onRead(name);
  }

  const label =
    !chosen || chosen.ready ? "Read" : `${chosen.held ? "Resume" : "Download"} and read`;
  return (
    <Dialog
      title="Read closely"
      onClose={onClose}
      confirm={{
        label,
        onPress: () => void read(),
        isDisabled: !isKnown || !chosen || action.running,
      }}
    >
      <p>
        An encoder is a small language model that tells a word’s senses apart. {about} It runs on
        this computer, and your texts stay here.
      </p>
      {isKnown && (
        <Select
          label="Encoder"
          options={[
            ...encoders.map(({ name }) => ({ value: name, label: LABELS.get(name) ?? name })),
            { value: OWN, label: "Another, from a folder…" },
          ]}
          value={chosen?.name ?? OWN}
          onChange={setPicked}
          isDisabled={action.running}
        />
      )}
      {isKnown && chosen && (
        <div className="heading">
          <p role="status">{holdings(chosen)}</p>
          {chosen.held > 0 && (
            <Button
              small
              isDisabled={action.running}
              onPress={() => void action.run((all) => all.remove(name))}
            >
              Remove
            </Button>
          )}
        </div>
      )}
      {isKnown && chosen?.hub && !chosen.ready && (
        <details>
          <summary>No connection here?</summary>
          <FileDrop
            label="The encoder’s files"
            isDisabled={action.running}
            onFiles={(files) => void action.run((all, task) => all.supply(name, files, task))}
          >
            <p className="small">
              Save these elsewhere, and drop them here:
              {chosen.hub.files.map(({ name, url }) => (
                <span key={name}>
                  {" "}
                  <a href={url} download={name} target="_blank" rel="noreferrer">
                    {name}
                  </a>
                </span>
              ))}
            </p>
          </FileDrop>
        </details>
      )}
      {isKnown && !chosen && (
        <FileDrop
          label="Your encoder’s folder"
          isDisabled={action.running}
          onFiles={(files) =>
            void action.run(async (all, task) => setPicked(await all.add(files, task)))
          }
        >
          <p className="small">
            A BERT encoder’s folder, with config.json, tokenizer.json and model.safetensors.
          </p>
        </FileDrop>
      )}
      {action.running && <Waiting label="Getting ready" progress={action.progress} />}
      <ErrorNotice error={action.error ?? listing.error} />
    </Dialog>
  );
}

function holdings({ ready, bytes, held, hub }: EncoderSummary): string {
  const size = formatBytes(bytes);
  if (ready || !hub)
    return `This browser keeps it for all studies (${size}), and it works offline.`;
  const begun = held ? ` ${formatBytes(held)} of it is here already.` : "";
  return `This downloads ${size}, once for all studies: the model ${hub.repository} from ${hub.host}, and our adapter from this site.${begun}`;
}
