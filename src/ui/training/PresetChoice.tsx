import type { ReactNode } from "react";
import type { Settings } from "../../study/api/training";
import { type Preset, PRESETS } from "../../study/api/training";
import type { NextModel } from "../../study/model";
import { useManifest, useServices } from "../frame/study-context";
import { Segmented } from "../kit/Choices";

const CHOICES: (Preset & { hint: string })[] = [
  {
    label: "Suited to these texts",
    settings: {},
    hint: "The settings follow from the size of your periods.",
  },
  {
    ...PRESETS.paper,
    hint: "Those of the paper that introduced stable words: 300 dimensions, by decades. They were chosen for 400 million words.",
  },
  {
    ...PRESETS.hengchen,
    hint: "Those of their newspaper models: aligned afterwards, in periods of 20 years, with a minimum count of 100. They were chosen for billions of words.",
  },
];

interface Props {
  next: NextModel;
  onChange: (changed: Partial<NextModel>) => void;
}

export function PresetChoice({ next: { settings, preset }, onChange }: Props): ReactNode {
  const { division } = useManifest();
  const { corpus } = useServices();
  const named = CHOICES.findLastIndex((choice) =>
    Object.entries(choice.settings).every(
      ([name, value]) => settings[name as keyof Settings] === value,
    ),
  );
  const altered = Object.keys(settings).some((name) => name !== "method" && name !== "seed");
  const chosen = named === 0 && altered ? -1 : named;

  function choose(index: number): void {
    const { years, settings } = CHOICES[index];
    // The user's own length of period comes back when they leave the presets.
    const ownYears = preset?.years === division.years ? preset.ownYears : division.years;
    onChange({ settings, preset: years ? { years, ownYears } : undefined });
    if (!division.boundaries) void corpus.setDivision({ ...division, years: years ?? ownYears });
  }

  const { hint = "You have changed some of the settings below.", years } = CHOICES[chosen] ?? {};
  return (
    <Segmented
      label="Preset"
      hideLabel
      value={chosen}
      options={CHOICES.map(({ label }, value) => ({ value, label }))}
      onChange={choose}
      hint={years && division.boundaries ? `${hint} Your own periods stay as they are.` : hint}
    />
  );
}
