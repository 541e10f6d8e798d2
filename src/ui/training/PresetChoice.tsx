import { type ReactNode, useState } from "react";
import type { Division } from "../../study/api/corpus";
import type { Settings } from "../../study/api/training";
import { type Preset, PRESETS } from "../../study/api/training";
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
  /** Those that the user has set. */
  settings: Partial<Settings>;
  onChange: (settings: Partial<Settings>) => void;
}

export function PresetChoice({ settings, onChange }: Props): ReactNode {
  const { division } = useManifest();
  const { corpus } = useServices();
  const [own, setOwn] = useState<Division>();
  const named = CHOICES.findLastIndex((preset) =>
    Object.entries(preset.settings).every(
      ([name, value]) => settings[name as keyof Settings] === value,
    ),
  );
  const altered = Object.keys(settings).some((name) => name !== "method" && name !== "seed");
  const chosen = named === 0 && altered ? -1 : named;

  function choose(index: number): void {
    const { years, settings } = CHOICES[index];
    onChange(settings);
    // The user's own periods come back when they leave the presets.
    const next = years ? { ...division, years, boundaries: undefined } : own;
    setOwn(years ? (own ?? division) : undefined);
    if (next) void corpus.setDivision(next);
  }

  return (
    <Segmented
      label="Preset"
      hideLabel
      value={chosen}
      options={CHOICES.map(({ label }, value) => ({ value, label }))}
      onChange={choose}
      hint={CHOICES[chosen]?.hint ?? "You have changed some of the settings below."}
    />
  );
}
