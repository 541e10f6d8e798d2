// The services' types, constants and wording for new and lost words.
export {
  describeNote,
  filterTurns,
  type Turn,
  TURN_NOTES,
  type TurnNote,
  type TurnRow,
  TURNS,
  turnSheet,
} from "../../analyses/turnover/rows";
