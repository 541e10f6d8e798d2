import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Model } from "../../study/model";
import { Editing } from "../frame/Editing";
import { useManifest } from "../frame/study-context";
import { useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { Button } from "../kit/Button";
import { Section } from "../kit/Page";
import { SavedText } from "./SavedText";

export function MethodsParagraph({ model }: { model: Model }): ReactNode {
  const { name, provenance = "" } = useManifest();
  const methods = useResult([model.id, name, provenance], ({ methods }, task) =>
    methods.describe(model.id, task),
  );
  const text = methods.value && [methods.value.paragraph, ...methods.value.references].join("\n\n");
  const [copied, setCopied] = useState<string>();
  const isCopied = text !== undefined && text === copied;
  return (
    <Section
      title="Methods, for your article"
      lead={`How the model “${model.name}” was made, and the works to cite.`}
      actions={
        <Button
          icon={isCopied ? Check : Copy}
          isDisabled={!text}
          onPress={() => void navigator.clipboard.writeText(text!).then(() => setCopied(text))}
        >
          {isCopied ? "Copied" : "Copy the paragraph"}
        </Button>
      }
    >
      <Editing>
        <SavedText
          label="Where the texts came from"
          placeholder="It will open the paragraph, here and in the dossier."
          stored={provenance}
          store={({ notebook }, text) => notebook.describeSource(text)}
        />
      </Editing>
      <Await result={methods}>
        {({ paragraph, references }) => (
          <div className="card stack methods">
            {paragraph.split(/\n+/).map((part, at) => (
              <p key={at} className="reading">
                {part}
              </p>
            ))}
            {references.map((reference) => (
              <p key={reference} className="reference muted small">
                {reference}
              </p>
            ))}
          </div>
        )}
      </Await>
    </Section>
  );
}
