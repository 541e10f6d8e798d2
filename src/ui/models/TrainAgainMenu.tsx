import { Repeat } from "lucide-react";
import type { ReactNode } from "react";
import { Menu, MenuItem, MenuTrigger, Popover } from "react-aria-components";
import { isSeeded, METHOD_NAMES, METHODS, type Settings } from "../../study/api/training";
import { useTrainingStatus } from "../frame/study-context";
import { Button } from "../kit/Button";

interface Props {
  settings: Settings;
  onRepeat: (method?: Settings["method"]) => void;
}

export function TrainAgainMenu({ settings, onRepeat }: Props): ReactNode {
  const busy = useTrainingStatus() !== null;
  return (
    <MenuTrigger>
      <Button small icon={Repeat} isDisabled={busy}>
        Train again with…
      </Button>
      <Popover placement="bottom start">
        <Menu>
          {isSeeded(settings) && <MenuItem onAction={() => onRepeat()}>Another seed</MenuItem>}
          {METHOD_NAMES.filter((method) => method !== settings.method).map((method) => (
            <MenuItem key={method} onAction={() => onRepeat(method)}>
              {`Method: ${METHODS[method].label}`}
            </MenuItem>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
