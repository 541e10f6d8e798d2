import { Repeat } from "lucide-react";
import type { ReactNode } from "react";
import { Menu, MenuItem, MenuTrigger, Popover } from "react-aria-components";
import { METHOD_NAMES, METHODS, type Settings } from "../../study/api/training";
import type { Training } from "../../study/model";
import type { TrainingRequest } from "../../study/services/training";
import { useManifest, useTrainingStatus } from "../frame/study-context";
import { Button } from "../kit/Button";

interface Props {
  training: Training;
  onStart: (request: TrainingRequest) => void;
}

/** Trains on the same texts, periods and settings, but for the method or the seed. */
export function TrainAgainMenu({ training, onStart }: Props): ReactNode {
  const { corpus, division, settings } = training;
  const { models } = useManifest();
  const busy = useTrainingStatus() !== null;
  const seeds = new Set(models.map((model) => model.training?.settings.seed));
  let seed = 1;
  while (seeds.has(seed)) seed++;
  const start = (changed: Partial<Settings>) => (): void => {
    const next = { ...settings, ...changed };
    const name = `Model ${models.length + 1}: ${METHODS[next.method].label}, seed ${next.seed}`;
    onStart({ corpus, division, settings: next, name });
  };
  return (
    <MenuTrigger>
      <Button small icon={Repeat} isDisabled={busy}>
        Train again with…
      </Button>
      <Popover placement="bottom start">
        <Menu>
          <MenuItem onAction={start({ seed })}>Another seed</MenuItem>
          {METHOD_NAMES.filter((method) => method !== settings.method).map((method) => (
            <MenuItem key={method} onAction={start({ method })}>
              {`Method: ${METHODS[method].label}`}
            </MenuItem>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
