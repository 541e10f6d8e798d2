import { ArrowRight, Lock } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import type { InputFile } from "../../study/api/corpus";
import { type Arrival, handOver } from "../frame/arrival";
import { useLibrary } from "../frame/library-context";
import { Masthead } from "../frame/Masthead";
import { useTask } from "../frame/use-load";
import { isStudyFile } from "../frame/use-study-opener";
import { type Screen, useGo } from "../frame/view";
import { Button, LinkButton } from "../kit/Button";
import { FileDrop } from "../kit/FileDrop";
import { ErrorNotice } from "../kit/Notice";
import { StudyList } from "./StudyList";
import { TideDrawing } from "./TideDrawing";
import { UpdateNotice } from "./UpdateNotice";
import "./start.css";

export function StartScreen({ onOpen }: { onOpen: (files: InputFile[]) => void }): ReactNode {
  const library = useLibrary();
  const go = useGo();
  const task = useTask(async (_, name: string, screen: Screen, arrival?: Arrival) => {
    const unread = arrival && ("files" in arrival ? arrival.files.length : 1);
    const study = await library.create(name, unread);
    if (arrival) handOver(arrival);
    go({ study, screen });
  });
  const begin = task.run;
  useEffect(() => void (document.title = "Wordtide"), []);

  function receive(files: InputFile[]): void {
    if (files.some(isStudyFile)) onOpen(files);
    else void begin(nameFor(files), "corpus", { files });
  }

  return (
    <>
      <Masthead />
      <main id="main" className="page start" tabIndex={-1}>
        <UpdateNotice />
        <div className="start-opening">
          <div className="stack">
            <h1>See how words change their meaning</h1>
            <p className="start-lead">
              Give Wordtide dated texts. It learns the company that each word kept in each period,
              and shows you which words moved, when, and the passages behind it.
            </p>
            <p className="start-private muted">
              <Lock size={15} aria-hidden /> It all happens in this browser. Your texts never leave
              your machine.
            </p>
          </div>
          <TideDrawing />
        </div>

        <div className="start-ways">
          <FileDrop label="Drop texts or a saved study" onFiles={receive} isDisabled={task.running}>
            <h2>Drop your texts here</h2>
            <p className="muted">
              Files or folders with a year or decade in their names, such as <code>1840s.txt</code>,
              or a study saved as a <code>.wordtide</code> file.
            </p>
          </FileDrop>
          <div className="card stack">
            <h2>Or start with a sample</h2>
            <p className="muted">
              Two centuries of State of the Union addresses. Watch “energy” turn from a quality of
              character into something to burn.
            </p>
            <Button
              variant="primary"
              isDisabled={task.running}
              onPress={() => begin("State of the Union", "corpus", { sample: true })}
            >
              Try the sample <ArrowRight size={16} aria-hidden />
            </Button>
          </div>
          <div className="row small muted">
            No texts of your own?
            <Button
              small
              isDisabled={task.running}
              onPress={() => begin("Imported vectors", "models")}
            >
              Import vectors
            </Button>
            <Button
              small
              isDisabled={task.running}
              onPress={() => begin("Google Ngrams", "epochs")}
            >
              Find epochs in Google Ngram files
            </Button>
            <LinkButton small href="?coding=blind">
              Code a colleague's sample
            </LinkButton>
          </div>
        </div>
        <ErrorNotice error={task.error} />
        <StudyList />
      </main>
    </>
  );
}

/** The folder that the files came in, or the one file's name. */
function nameFor(files: InputFile[]): string {
  const tops = new Set(files.map(({ path }) => path.replace(/\/.*|\.[^/]*$/, "")));
  const today = new Date().toLocaleDateString("en-GB", { dateStyle: "long" });
  return (tops.size === 1 && [...tops][0]) || `Texts of ${today}`;
}
