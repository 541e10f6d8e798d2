import type { ReactNode } from "react";
import { methodOf, type Settings, settingsSchema } from "../../study/api/training";
import { NumberField } from "../kit/NumberField";
import { settingsOf } from "./setting-labels";

const SHARE_DECIMALS = 7;

interface Props {
  settings: Settings;
  onChange: (changed: Partial<Settings>) => void;
}

export function SettingFields({ settings, onChange }: Props): ReactNode {
  return (
    <div className="columns setting-fields">
      {settingsOf(methodOf(settings)).map(({ setting, label, hint }) => {
        const { minValue, maxValue, isInt } = settingsSchema.shape[setting];
        return (
          <NumberField
            key={setting}
            label={label}
            hint={hint}
            value={settings[setting]}
            min={isInt ? minValue! : 10 ** -SHARE_DECIMALS}
            max={maxValue!}
            decimals={isInt ? 0 : SHARE_DECIMALS}
            onChange={(value) => onChange({ [setting]: value })}
          />
        );
      })}
    </div>
  );
}
