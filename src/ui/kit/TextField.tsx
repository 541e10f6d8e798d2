import type { ReactNode } from "react";
import {
  FieldError,
  Input,
  Label,
  Text,
  TextArea,
  TextField as AriaTextField,
  type TextFieldProps,
} from "react-aria-components";

interface Props extends Omit<TextFieldProps, "children"> {
  label: ReactNode;
  hideLabel?: boolean;
  hint?: ReactNode;
  error?: string;
  placeholder?: string;
  /** Makes it a text area of this height. */
  rows?: number;
}

export function TextField(props: Props): ReactNode {
  const { label, hideLabel, hint, error, placeholder, rows, ...field } = props;
  return (
    // A browser's spelling checker may send what it reads to its maker.
    <AriaTextField
      className="field"
      isInvalid={error ? true : undefined}
      spellCheck="false"
      {...field}
    >
      <Label className={hideLabel ? "visually-hidden" : "field-label"}>{label}</Label>
      {rows ? (
        <TextArea rows={rows} placeholder={placeholder} />
      ) : (
        <Input placeholder={placeholder} />
      )}
      {hint && (
        <Text slot="description" className="field-hint">
          {hint}
        </Text>
      )}
      <FieldError className="field-error">{error}</FieldError>
    </AriaTextField>
  );
}
