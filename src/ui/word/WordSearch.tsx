import { Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ComboBox, Input, Label, ListBox, ListBoxItem, Popover } from "react-aria-components";
import { useResult } from "../frame/use-result";
import "./word-search.css";

interface Props {
  label: string;
  hideLabel?: boolean;
  placeholder?: string;
  /** The id of the model whose words are offered. Without one, the study's texts supply them. */
  model?: string;
  /** Gets what was chosen or typed, which need not be a known word. The box then empties. */
  onPick: (word: string) => void;
  onType?: (typed: string) => void;
}

/** A search box that completes words as they are typed. */
export function WordSearch({
  label,
  hideLabel,
  placeholder,
  model,
  onPick,
  onType,
}: Props): ReactNode {
  const [typed, keep] = useState("");
  const setTyped = (text: string): void => {
    keep(text);
    onType?.(text);
  };
  const wanted = typed.trim();
  const { latest: offered = [] } = useResult(
    [model, wanted],
    wanted ? ({ words }) => words.complete(model, wanted) : undefined,
  );

  function pick(word: string): void {
    setTyped("");
    if (word) onPick(word);
  }

  return (
    <ComboBox
      className="field word-search"
      allowsCustomValue
      allowsEmptyCollection={wanted !== ""}
      items={offered.map((word) => ({ id: word }))}
      inputValue={typed}
      onInputChange={setTyped}
      value={null}
      onChange={(word) => word !== null && pick(String(word))}
    >
      <Label className={hideLabel ? "visually-hidden" : "field-label"}>{label}</Label>
      <div>
        <Search size={16} aria-hidden />
        <Input
          placeholder={placeholder}
          spellCheck="false"
          autoCapitalize="none"
          enterKeyHint="search"
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
            // Or it would also submit a form that the box stands in.
            event.preventDefault();
            if (!event.currentTarget.hasAttribute("aria-activedescendant")) pick(wanted);
          }}
        />
      </div>
      <Popover placement="bottom start">
        <ListBox<{ id: string }>
          className="react-aria-ListBox reading"
          renderEmptyState={() => (
            <p className="word-search-none">
              {/[\s*,@]/.test(wanted) ? "Press Enter to look for it." : "No word begins like this."}
            </p>
          )}
        >
          {({ id }) => <ListBoxItem translate="no">{id}</ListBoxItem>}
        </ListBox>
      </Popover>
    </ComboBox>
  );
}
