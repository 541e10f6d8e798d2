import { type ReactNode, useState } from "react";
import { DEFAULT_METHOD, type Settings } from "../../study/api/training";
import type { TrainingRequest } from "../../study/services/training";
import "../corpus/corpus.css";
import { PeriodsSection } from "../corpus/PeriodsSection";
import { useManifest } from "../frame/study-context";
import { useResult } from "../frame/use-result";
import { Select } from "../kit/Choices";
import { Section } from "../kit/Page";
import { Benchmark } from "./Benchmark";
import { LeftOut } from "./LeftOut";
import { MethodChoice } from "./MethodChoice";
import { PlanCard } from "./PlanCard";
import { PresetChoice } from "./PresetChoice";
import { SettingFields } from "./SettingFields";

const BACKENDS = [
  { value: "auto", label: "Automatic" },
  { value: "wasm", label: "Processor (WebAssembly)" },
  { value: "webgpu", label: "Graphics card (WebGPU)" },
] as const;

export function Setup({ onStart }: { onStart: (request: TrainingRequest) => void }): ReactNode {
  const { corpus, division } = useManifest();
  const [settings, setSettings] = useState<Partial<Settings>>({});
  const [backend, setBackend] = useState<(typeof BACKENDS)[number]["value"]>("auto");
  const request = { division, settings, backend };
  const plan = useResult([corpus, request], ({ training }) => training.plan(request));
  const shown = plan.latest && { ...plan.latest.settings, ...settings };
  const change = (changed: Partial<Settings>): void => setSettings({ ...settings, ...changed });

  return (
    <div className="training-setup">
      <div className="screen">
        <LeftOut />
        <PeriodsSection />
        <Section title="Method" lead="How the periods are made comparable with one another.">
          <MethodChoice
            value={settings.method ?? DEFAULT_METHOD}
            onChange={(method) => change({ method })}
          />
        </Section>
        <Section title="Settings">
          <PresetChoice settings={settings} onChange={setSettings} />
          <details>
            <summary>All settings</summary>
            {shown && <SettingFields settings={shown} onChange={change} />}
          </details>
        </Section>
        <Section title="This computer">
          <div className="toolbar">
            <Select
              label="Train on"
              value={backend}
              options={BACKENDS}
              onChange={setBackend}
              hint="Automatic takes a graphics card if the browser offers one, and the processor otherwise."
            />
          </div>
          <Benchmark />
        </Section>
      </div>
      <PlanCard plan={plan} onStart={() => onStart(request)} />
    </div>
  );
}
