import type { ReactNode } from "react";
import { methodOf, type Settings, settingsSchema } from "../../study/api/training";
import { NumberField } from "../kit/NumberField";
import { settingsOf } from "./setting-labels";

const LEAST_SHARE = 1e-9;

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
            min={isInt ? minValue! : LEAST_SHARE}
            max={maxValue!}
            fractions={!isInt}
            onChange={(value) => onChange({ [setting]: value })}
          />
        );
      })}
    </div>
  );
}
