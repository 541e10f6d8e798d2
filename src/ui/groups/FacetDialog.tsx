import { Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { describeOrigin, type OwnFacet } from "../../study/api/groups";
import type { OriginValues } from "../../study/services/facet";
import { useAction, useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { Button } from "../kit/Button";
import { CheckList } from "../kit/CheckList";
import { Checkbox, Select } from "../kit/Choices";
import { Dialog } from "../kit/Dialog";
import { plural } from "../kit/format";
import { ErrorNotice } from "../kit/Notice";
import { TextField } from "../kit/TextField";

interface Props {
  /** The one to edit. */
  facet?: OwnFacet;
  /** With the facet's name, unless it was deleted. */
  onSave: (name?: string) => void;
  onClose: () => void;
}

type Groups = OwnFacet["groups"];
const TWO_GROUPS: Groups = [0, 1].map(() => ({ name: "", members: [] }));

/** Defines a facet: which values of another, or which parts of file names, make up each group. */
export function FacetDialog({ facet, onSave, onClose }: Props): ReactNode {
  const origins = useResult([facet?.name], ({ facets }) => facets.origins(facet?.name));
  const [name, setName] = useState(facet?.name ?? "");
  const [origin, setOrigin] = useState(facet?.origin);
  const [groups, setGroups] = useState(facet?.groups ?? TWO_GROUPS);
  const [deleting, setDeleting] = useState(false);
  const chosen = origin ?? origins.value?.at(0)?.origin;
  const save = useAction(async ({ facets }, _, next?: OwnFacet) => {
    await facets.set(facet?.name, next);
    onSave(next?.name);
    onClose();
  });
  const trimmed = groups.map((group) => ({ ...group, name: group.name.trim() }));
  const labelOf = ({ origin, values }: OriginValues): string =>
    `${describeOrigin(origin)} (${values
      .slice(0, 3)
      .map(({ value }) => value.slice(0, 20))
      .join(", ")}…)`;

  return (
    <Dialog
      wide
      title={facet ? `Edit “${facet.name}”` : "Define groups"}
      onClose={onClose}
      confirm={{
        label: "Save",
        isDisabled: !chosen,
        onPress: () => void save.run({ name: name.trim(), origin: chosen!, groups: trimmed }),
      }}
    >
      <Await result={origins}>
        {(all) => {
          if (!chosen)
            return <p>These documents have no facets, and their files' names do not differ.</p>;
          const at = all.findIndex((one) => describeOrigin(one.origin) === describeOrigin(chosen));
          return (
            <>
              <div className="toolbar">
                <TextField
                  label="Name of the facet"
                  placeholder="bloc"
                  value={name}
                  onChange={setName}
                />
                <Select
                  label="Made from"
                  options={[
                    ...(at < 0 ? [{ value: at, label: describeOrigin(chosen) }] : []),
                    ...all.map((one, value) => ({ value, label: labelOf(one) })),
                  ]}
                  value={at}
                  onChange={(next) => {
                    setOrigin(all[next].origin);
                    setGroups(groups.map((group) => ({ ...group, members: [] })));
                  }}
                />
              </div>
              <Checkbox
                label="Each value is a group of its own"
                value={groups.length === 0}
                onChange={(each) => setGroups(each ? [] : TWO_GROUPS)}
              />
              {groups.length > 0 && (
                <GroupLists values={all[at]?.values ?? []} groups={groups} onChange={setGroups} />
              )}
            </>
          );
        }}
      </Await>
      <ErrorNotice error={save.error} />
      {facet && (
        <div>
          <Button
            small
            variant={deleting ? "danger" : "quiet"}
            onPress={() => (deleting ? void save.run() : setDeleting(true))}
          >
            {deleting ? `Delete “${facet.name}” and its groups for good` : "Delete this facet…"}
          </Button>
        </div>
      )}
    </Dialog>
  );
}

function GroupLists(props: {
  values: OriginValues["values"];
  groups: Groups;
  onChange: (groups: Groups) => void;
}): ReactNode {
  const { values, groups, onChange } = props;
  return (
    <>
      <div className="group-lists">
        {groups.map((group, at) => {
          const others = groups.toSpliced(at, 1);
          const taken = new Set(others.flatMap(({ members }) => members));
          const edit = (change: Partial<typeof group>): void =>
            onChange(groups.with(at, { ...group, ...change }));
          return (
            <div key={at} className="card stack">
              <div className="toolbar">
                <TextField
                  label={`Group ${at + 1}`}
                  placeholder="Its name"
                  value={group.name}
                  onChange={(name) => edit({ name })}
                />
                {groups.length > 1 && (
                  <Button
                    variant="quiet"
                    icon={Trash2}
                    aria-label={`Remove group ${at + 1}`}
                    onPress={() => onChange(others)}
                  />
                )}
              </div>
              <CheckList
                label={`Members of group ${at + 1}`}
                items={values
                  .filter(({ value }) => !taken.has(value))
                  .map(({ value, documents }) => ({
                    value,
                    label: value,
                    detail: plural(documents, "document"),
                  }))}
                checked={group.members}
                onChange={(members) => edit({ members })}
              />
            </div>
          );
        })}
      </div>
      <div className="row">
        <Button small icon={Plus} onPress={() => onChange([...groups, TWO_GROUPS[0]])}>
          Add a group
        </Button>
        <span className="muted small">What is ticked in no list belongs to no group.</span>
      </div>
    </>
  );
}
