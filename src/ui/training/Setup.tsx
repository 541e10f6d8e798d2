import { type ReactNode, useRef, useState } from "react";
import { DEFAULT_METHOD, type Settings } from "../../study/api/training";
import type { NextModel } from "../../study/model";
import type { TrainingRequest } from "../../study/services/training";
import "../corpus/corpus.css";
import { PeriodsSection } from "../corpus/PeriodsSection";
import { useManifest, useServices } from "../frame/study-context";
import { useResult } from "../frame/use-result";
import { Select } from "../kit/Choices";
import { Section } from "../kit/Page";
import { Benchmark } from "./Benchmark";
import { MethodChoice } from "./MethodChoice";
import { PlanCard } from "./PlanCard";
import { PresetChoice } from "./PresetChoice";
import { SettingFields } from "./SettingFields";

const BACKENDS = [
  { value: "auto", label: "Automatic" },
  { value: "wasm", label: "Processor (WebAssembly)" },
  { value: "webgpu", label: "Graphics card (WebGPU)" },
] as const;

function threadChoices(cores: number): { value: number; label: string }[] {
  return Array.from({ length: cores + 1 }, (_, value) => ({
    value,
    label: value === 0 ? "Automatic" : String(value),
  }));
}

export function Setup({ onStart }: { onStart: (request: TrainingRequest) => void }): ReactNode {
  const { corpus, division, nextModel } = useManifest();
  const services = useServices();
  // Ahead of the manifest, so that a run gets what was typed just before it was started.
  const [next, setNext] = useState<NextModel>(nextModel ?? { settings: {}, backend: "auto" });
  const { settings, backend, threads } = next;
  const plan = useResult([corpus, division, settings, backend, threads], ({ training }) =>
    training.plan({ division, settings, backend, threads }),
  );
  const shown = plan.latest && { ...plan.latest.settings, ...settings };
  const cores = plan.latest?.cores ?? threads ?? 0;
  const fields = useRef<HTMLDivElement>(null);

  function choose(changed: Partial<NextModel>): void {
    setNext({ ...next, ...changed });
    void services.training.chooseNext({ ...next, ...changed });
  }
  const change = (changed: Partial<Settings>): void =>
    choose({ settings: { ...settings, ...changed } });

  function start(): void {
    const invalid = fields.current!.querySelector<HTMLElement>("[aria-invalid=true]");
    if (!invalid) return onStart({ settings, backend, threads });
    invalid.closest("details")?.setAttribute("open", "");
    invalid.focus();
  }

  return (
    <div className="training-setup" ref={fields}>
      <div className="screen">
        <PeriodsSection />
        <Section title="Method" lead="How the periods are made comparable with one another.">
          <MethodChoice
            value={settings.method ?? DEFAULT_METHOD}
            onChange={(method) => change({ method })}
          />
        </Section>
        <Section title="Settings">
          <PresetChoice next={next} onChange={choose} />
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
              onChange={(backend) => choose({ backend })}
              hint="Automatic times a graphics card once, and takes it for runs that it would end sooner."
            />
            <Select
              label="Threads"
              value={Math.min(threads ?? 0, cores)}
              options={threadChoices(cores)}
              onChange={(threads) => choose({ threads: threads || undefined })}
              hint="Fewer take less memory, and leave the computer free for other work."
            />
          </div>
          <Benchmark />
        </Section>
      </div>
      <PlanCard plan={plan} onStart={start} />
    </div>
  );
}
