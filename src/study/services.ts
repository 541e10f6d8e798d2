import type { OpenStudy } from "./open-study";
import { ArchiveService } from "./services/archive";
import { AxisService } from "./services/axis";
import { ChangeService } from "./services/change";
import { CloseReadingService } from "./services/close-reading";
import { ComparisonService } from "./services/comparison";
import { CorpusService } from "./services/corpus";
import { DatingService } from "./services/dating";
import { DocumentService } from "./services/documents";
import { DossierService } from "./services/dossier";
import { EpochService } from "./services/epoch";
import { FacetService } from "./services/facet";
import { GroupService } from "./services/group";
import { MethodsService } from "./services/methods";
import { ModelService } from "./services/model";
import { NotebookService } from "./services/notebook";
import { SenseService } from "./services/sense";
import { TextService } from "./services/text";
import { TrainingService } from "./services/training";
import { TurnoverService } from "./services/turnover";
import { VectorService } from "./services/vector";
import { WordService } from "./services/word";
import { RobustnessService } from "./services/robustness";

/** All that the page and the terminal can ask of an open study. */
export interface Services {
  study: OpenStudy;
  archive: ArchiveService;
  notebook: NotebookService;
  methods: MethodsService;
  dossier: DossierService;
  corpus: CorpusService;
  documents: DocumentService;
  training: TrainingService;
  models: ModelService;
  words: WordService;
  texts: TextService;
  senses: SenseService;
  changes: ChangeService;
  close: CloseReadingService;
  facets: FacetService;
  groups: GroupService;
  axes: AxisService;
  turnover: TurnoverService;
  epochs: EpochService;
  dating: DatingService;
  vectors: VectorService;
  comparison: ComparisonService;
  robustness: RobustnessService;
}

export function createServices(study: OpenStudy): Services {
  const training = new TrainingService(study);
  const changes = new ChangeService(study);
  const close = new CloseReadingService(study, changes);
  const epochs = new EpochService(study);
  const words = new WordService(study, training);
  const texts = new TextService(study);
  const senses = new SenseService(study);
  const methods = new MethodsService(study, changes, close, epochs);
  const comparison = new ComparisonService(study, training);
  const services: Services = {
    study,
    archive: new ArchiveService(study, () => services),
    notebook: new NotebookService(study),
    corpus: new CorpusService(study),
    documents: new DocumentService(study),
    training,
    models: new ModelService(study),
    words,
    texts,
    senses,
    changes,
    close,
    facets: new FacetService(study, changes, close),
    groups: new GroupService(study, changes, { texts, words, senses }),
    axes: new AxisService(study, changes, epochs),
    turnover: new TurnoverService(study),
    epochs,
    methods,
    dossier: new DossierService(study, changes, methods),
    dating: new DatingService(study, training),
    vectors: new VectorService(study),
    comparison,
    robustness: new RobustnessService(study, changes, comparison),
  };
  return services;
}
