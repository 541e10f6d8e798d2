import { ScanText } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useManifest } from "../frame/study-context";
import { Button } from "../kit/Button";
import { EncoderDialog } from "./EncoderDialog";

interface Props {
  /** What would be read, as a sentence. */
  about: string;
  /** With the name of an encoder that this browser now has. */
  onRead: (encoder: string) => void;
  small?: boolean;
}

/** The one way to an encoder: nothing is requested until the user agrees in its dialog. */
export function ReadClosely({ about, onRead, small }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!useManifest().hasTexts) return null;
  return (
    <>
      <Button icon={ScanText} small={small} onPress={() => setOpen(true)}>
        Read closely
      </Button>
      {isOpen && (
        <EncoderDialog
          about={about}
          onClose={() => setOpen(false)}
          onRead={(encoder) => {
            setOpen(false);
            onRead(encoder);
          }}
        />
      )}
    </>
  );
}
