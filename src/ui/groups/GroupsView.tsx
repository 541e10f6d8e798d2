import { Pencil, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Grouping } from "../../study/api/changes";
import { MOST_GROUPS, type OwnFacet } from "../../study/api/groups";
import type { Model } from "../../study/model";
import type { GroupQuestion } from "../../study/services/group";
import { UnitPicker } from "../changes/UnitPicker";
import { Editing } from "../frame/Editing";
import { useManifest } from "../frame/study-context";
import { useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { Button } from "../kit/Button";
import { Checkbox, Select } from "../kit/Choices";
import { Notice } from "../kit/Notice";
import { Empty } from "../kit/Page";
import { useSubject } from "../word/subject";
import { FacetDialog } from "./FacetDialog";
import { useGroupKeys } from "./group-keys";
import { GroupDistance } from "./GroupDistance";
import { SideBySide } from "./SideBySide";
import "./groups.css";

/** A word's page, split by groups of documents. */
export function GroupsView({ model }: { model: Model }): ReactNode {
  const { key, term, source, hasTexts } = useSubject();
  const [keys, setKeys] = useGroupKeys();
  const found = useResult([key], ({ changes }) =>
    Promise.all([changes.groupings(model.id), changes.authorFacets(model.id)]),
  );
  if (!hasTexts) return <Notice>Groups need the texts, which a shared study leaves out.</Notice>;
  return (
    <Await result={found}>
      {([groupings, authors]) => {
        const grouping = groupings.find(({ facet }) => facet === keys.facet) ?? groupings.at(0);
        const unmatched = keys.facet !== null && keys.facet !== grouping?.facet && (
          <Notice>
            No period has texts of two groups of “{keys.facet}”, so they cannot be compared.
          </Notice>
        );
        if (!grouping)
          return (
            <>
              {unmatched}
              <Empty title="No groups to compare yet" action={<FacetButtons />}>
                Groups are documents of one period that differ in a facet, such as party or country.
                You can define them from any facet's values, or from parts of the files' names.
              </Empty>
            </>
          );
        const { facet, values } = grouping;
        const named = [...new Set(keys.groups)].filter((group) => values.includes(group));
        const groups = named.length > 1 ? named.slice(0, MOST_GROUPS) : values.slice(0, 2);
        const units = authors.filter((one) => one !== facet);
        const unit = units.find((one) => one === keys.unit);
        const question: GroupQuestion = {
          ...source,
          model: model.id,
          query: term.query,
          facet,
          groups,
        };
        return (
          <>
            {unmatched}
            <div className="toolbar">
              <Select
                label="Grouped by"
                options={groupings.map(({ facet }) => ({ value: facet, label: facet }))}
                value={facet}
                onChange={(facet) => void setKeys({ facet, groups: null, pair: null })}
              />
              <UnitPicker
                facets={units}
                value={unit}
                onChange={(unit) => void setKeys({ unit: unit ?? null })}
              />
              <FacetButtons />
            </div>
            <GroupChoices grouping={grouping} chosen={groups} />
            <GroupDistance question={{ ...question, unit }} />
            <SideBySide question={question} />
          </>
        );
      }}
    </Await>
  );
}

function GroupChoices({ grouping, chosen }: { grouping: Grouping; chosen: string[] }): ReactNode {
  const [, setKeys] = useGroupKeys();
  const { facet, values } = grouping;
  if (values.length < 3) return null;
  return (
    <div className="group-choices" role="group" aria-label={`From two to ${MOST_GROUPS} groups`}>
      {values.map((value) => {
        const on = chosen.includes(value);
        const groups = on ? chosen.filter((one) => one !== value) : [...chosen, value];
        return (
          <Checkbox
            key={value}
            label={value}
            value={on}
            isDisabled={groups.length < 2 || groups.length > MOST_GROUPS}
            onChange={() => void setKeys({ facet, groups, pair: null })}
          />
        );
      })}
    </div>
  );
}

function FacetButtons(): ReactNode {
  const { ownFacets = [] } = useManifest();
  const [, setKeys] = useGroupKeys();
  const [editing, setEditing] = useState<{ facet?: OwnFacet }>();
  return (
    <Editing>
      <div className="row">
        <Button icon={Plus} onPress={() => setEditing({})}>
          Define groups
        </Button>
        {ownFacets.map((facet) => (
          <Button
            key={facet.name}
            variant="quiet"
            icon={Pencil}
            onPress={() => setEditing({ facet })}
          >
            Edit {facet.name}
          </Button>
        ))}
      </div>
      {editing && (
        <FacetDialog
          facet={editing.facet}
          onClose={() => setEditing(undefined)}
          onSave={(facet) => void setKeys({ facet: facet ?? null, groups: null, pair: null })}
        />
      )}
    </Editing>
  );
}
