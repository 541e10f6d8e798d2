import type { ReactNode } from "react";
import {
  type Comparison,
  type Grouping,
  LEAST_DOCUMENTS,
  OVER_TIME,
} from "../../study/api/changes";
import type { Model } from "../../study/model";
import { useResult } from "../frame/use-result";
import { Segmented, Select } from "../kit/Choices";
import { UnitPicker } from "./UnitPicker";

interface Props {
  model: Model;
  groupings: Grouping[];
  value: Comparison;
  onChange: (next: Comparison) => void;
}

export function ComparisonPicker({ model, groupings, value, onChange }: Props): ReactNode {
  const { periods } = model;
  const valuesOf = (facet: string): string[] =>
    groupings.find((grouping) => grouping.facet === facet)!.values;
  const byFacet = (facet: string): Comparison => {
    const [first, second] = valuesOf(facet);
    return { kind: "groups", facet, values: [first, second] };
  };
  const kinds = [{ value: "time", label: "All periods" }];
  if (periods.length > 2) kinds.push({ value: "periods", label: "Two periods" });
  if (groupings.length > 0) kinds.push({ value: "groups", label: "Two groups" });
  const authors =
    useResult([model.id], ({ changes }) => changes.authorFacets(model.id)).value ?? [];
  if (kinds.length === 1 && authors.length === 0) return null;

  // A period of one or two documents leaves nothing to test.
  const ample = [...periods.keys()].filter((at) => periods[at].documents > LEAST_DOCUMENTS);
  const ends: [number, number] =
    ample.length > 1 ? [ample[0], ample.at(-1)!] : [0, periods.length - 1];

  function pickKind(kind: string): void {
    if (kind === "groups") onChange(byFacet(groupings[0].facet));
    else onChange(kind === "periods" ? { kind, periods: ends } : OVER_TIME);
  }

  return (
    <div className="toolbar">
      <Segmented label="Compare" options={kinds} value={value.kind} onChange={pickKind} />
      {value.kind === "periods" && (
        <Pair
          noun="period"
          options={periods.map(({ label }, index) => ({ value: index, label }))}
          value={value.periods}
          onChange={(pair) => onChange({ ...value, periods: pair })}
        />
      )}
      {value.kind === "groups" && (
        <>
          <Select
            label="Grouped by"
            options={groupings.map(({ facet }) => ({ value: facet, label: facet }))}
            value={value.facet}
            onChange={(facet) => onChange(byFacet(facet))}
          />
          <Pair
            noun="group"
            options={valuesOf(value.facet).map((name) => ({ value: name, label: name }))}
            value={value.values}
            onChange={(pair) => onChange({ ...value, values: pair })}
          />
          <Select
            label="In"
            options={["Every period", ...periods.map(({ label }) => label)].map((label, at) => ({
              value: at - 1,
              label,
            }))}
            value={value.periods?.[0] ?? -1}
            onChange={(at) => onChange({ ...value, periods: at < 0 ? undefined : [at] })}
          />
        </>
      )}
      <UnitPicker
        facets={authors.filter((facet) => value.kind !== "groups" || facet !== value.facet)}
        value={value.unit}
        onChange={(unit) => onChange({ ...value, unit })}
      />
    </div>
  );
}

/** Two different choices from one list. */
function Pair<Value extends string | number>(props: {
  noun: string;
  options: { value: Value; label: string }[];
  value: [Value, Value];
  onChange: (pair: [Value, Value]) => void;
}): ReactNode {
  const { noun, options, value: pair, onChange } = props;
  return ["First", "Second"].map((ordinal, side) => (
    <Select
      key={side}
      label={`${ordinal} ${noun}`}
      options={options.filter(({ value }) => value !== pair[1 - side])}
      value={pair[side]}
      onChange={(chosen) => onChange(side ? [pair[0], chosen] : [chosen, pair[1]])}
    />
  ));
}
