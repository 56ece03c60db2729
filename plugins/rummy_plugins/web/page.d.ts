// The shapes that the page shares. Those from the server are named as they are there.

type Child = Node | string | number | false | null | undefined | Child[];
type Attributes = Record<
  string,
  string | number | boolean | null | undefined | ((event: never) => unknown)
>;
type TagOf<S> = S extends `${infer Tag}.${string}` ? Tag : S;
type ElementOf<S> =
  TagOf<S> extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[TagOf<S>] : HTMLElement;
type Page = (node: HTMLElement, signal: AbortSignal, ...parts: string[]) => Promise<void>;
type Point = { x: number; y: number };

type Group = {
  cards: string[];
  label?: string;
  form?: string;
  by?: number[];
  name?: string;
  owner?: number | null;
  move_form?: string;
  standing?: "" | "meld" | "finished" | "broken";
  note?: string;
  stands_for?: string[];
  new?: number[];
};

type Zone = {
  kind: "hand" | "stock" | "pile" | "spread" | "melds";
  label: string;
  groups: Group[];
  seat: number | null;
  note: string;
  fresh: string | null;
  gained: string[];
};

type Action = {
  move: string;
  label: string;
  key: string;
  zone: string;
  cards: string[];
  final: boolean;
  place: number | null;
  layout: Group[];
  at: [number, number] | null;
  cost: string;
  minor: boolean;
};

type Button = { key: string; label: string; actions: Action[]; asks: boolean; left_out: number };

type ScoreRow = { label: string; points: number[] };
type ScoreColumn = { title: string; rows: ScoreRow[]; totals: number[] };
type Table = {
  zones: Zone[];
  scores: ScoreRow[];
  facts: string[];
  prompt: string;
  actions: Action[];
  forms: Action[];
  wild: string[];
  aside: Group[];
  outcome: string;
  is_draft: boolean;
};
type Readings = { actions: Action[]; refusal: string; buttons: Button[] };
type Hint = { text: string; cards: string[]; action: Action; lesson: string[]; buttons: Button[] };

type Value = boolean | number | string;
type Setup = {
  game: string;
  others: (string | null)[];
  seat: number;
  variants: string[];
  rules: Record<string, Value>;
  move_minutes?: number;
};

type Seated = { players: (string | null)[]; sides: number[][] };

type Scene = Seated & {
  id: string;
  seq: number;
  stage: "seating" | "phrase" | "play" | "showdown" | "over" | "closed";
  seat: number;
  title: string;
  setup: Setup;
  awaited: number[];
  invite: string | null;
  hints: boolean;
  fault: string;
  owes_phrase: boolean;
  commitment: string | null;
  host: number;
  asked: string[];
  hand: number;
  table: Table | null;
  story: string[];
  news: string[];
  columns: ScoreColumn[];
  winners: number[];
  receipt: string | null;
  practice: boolean;
  dealer: number | null;
  absent: number[];
  result: { outcome: string; points: number[]; winners: number[] } | null;
  working: ScoreRow[];
  resigned: number | null;
  rematch: string[];
  buttons: Button[];
  deadline: number | null;
  out: number[];
  stand_ins: number[];
  retired: number[];
  timed_out: string;
  may_skip: boolean;
  goes_on: boolean;
  declined_by: string | null;
};

// Once cards have been dealt.
type Dealt = Scene & { table: Table };

type Listed = Pick<
  Scene,
  | "id"
  | "title"
  | "seat"
  | "players"
  | "awaited"
  | "winners"
  | "owes_phrase"
  | "resigned"
  | "practice"
  | "rematch"
  | "deadline"
> & { stage: Scene["stage"] | "unreadable"; created: string; totals: number[]; need: boolean };

type Home = { name: string | null; url: string | null; tables: Listed[]; put_away: number };
type Invite = Seated &
  Pick<Scene, "title" | "setup" | "host" | "seat"> & { id: string | null; about: About };
type Choice<T = string> = { value: T; says: string; sets: Record<string, Value>; seats: number[] };
type Field = {
  name: string;
  value: Value;
  choices: Choice<Value>[];
  says: string;
  limits: [number, number] | null;
  subject: string;
  note: string;
  usual: Value;
  sentence: string;
  example: string;
  is_idle: boolean;
  problem: string;
};

type Form = {
  game: string;
  games: Choice[];
  variants: Choice[];
  bots: Choice[];
  seats: number[];
  targets: number[];
  options: Field[];
  primer: string[];
  partners: number[];
  summary: string;
  usual_seats: number[];
  possible_seats: number[];
  unused: string[];
  differences: Difference[];
};

// The game that a form is about: one of the server's, one of the visitor's, or an edit of one.
type Source = { game: string; own?: boolean; editing?: boolean };
type Answers = Record<string, Value>;
type OwnGame = { name: string; starts_from: string; summary: string };
type OwnGames = { games: OwnGame[]; most_bytes: number };
type Editable = OwnGame & {
  seats: number[];
  variants: string[];
  rules: Answers;
  rules_for: Record<string, Answers>;
};

type Difference = { game: string | null; starts_from: string; sentences: string[] };
type About = {
  summary: string;
  differences: Difference[];
  primer: string[];
  rules: { heading: string; sentences: string[] }[];
  file: { name: string; text: string } | null;
};
type Rules = { rules: string[]; moves: string; primer: string[]; about: About };

type Decision = {
  hand: number;
  move: number;
  seat: number;
  cost: number | null;
  mistake: boolean;
  hinted: boolean;
  chance: number | null;
};

type Grade = { decision: Decision; played: string; verdict: string };
type Position = { grade: Grade; table: Table };
type Frame = { move: number; table: Table; lines: string[] };

type PlayerReview = {
  seat: number;
  decisions: number;
  agreed: number;
  mistakes: number | null;
  average_loss: number | null;
  habits: string[];
  hints: number;
};

type Review = {
  note: string;
  figures: PlayerReview[];
  grades: Grade[];
  luck: string[];
  positions: Position[];
};
type Check = { status: string; detail: string };

type Audit = {
  problem: string | null;
  checks: Record<string, Check>;
  notes: string[];
  commitment: string;
  phrases: string[];
  secret: string;
  receipt: string;
};

type RankedMove = {
  move: string;
  played: boolean;
  cost: number;
  interval: [number, number] | null;
  reason: string;
  rates: Record<string, number>;
  about_equal: boolean;
};

type Analysis = {
  hand: number;
  move: number;
  seat: number;
  table: Table;
  moves: RankedMove[];
  rollouts: number;
  coach: string;
  chance_of_winning: number | null;
  opponents_cards: Record<string, number>;
  verdict: string;
  endings: Record<string, string>;
};

type MistakeKind = { kind: string; mistakes: number; cost: number };

type Progress = {
  game: string;
  played: string[];
  rating: number | null;
  interval: [number, number] | null;
  levels: Record<string, number>;
  games: { loss: number; started: string }[];
  decisions: number;
  loss: number;
  kinds: MistakeKind[];
  left_out: Record<string, number>;
};

type Example = { table: string | null; grade: Grade };
type Problem = { key: string; players: string[]; table: Table; story: string[]; repeat: boolean };

type Purpose = { file?: Editable; pad?: import("./static/pad/players.js").PadPlayers };

type Replayed = {
  players: (string | null)[];
  hands: number[];
  hasViews?: boolean;
  frames: (hand: number, seat: number) => Promise<Frame[]>;
  tools?: (grade: Grade) => Child;
  onMove?: (hand: number, move: number) => void;
};

type Sheet = {
  title: string;
  day: string;
  players: string[];
  sides: number[][];
  columns: ScoreColumn[];
  winners: number[];
  about: string[];
};
type SavedGame = Sheet & { id: string; hands: Record<string, Frame[]>; grades: Grade[] };

type Question = {
  word: string;
  label: string;
  kind: "tick" | "count" | "points" | "cards" | "win" | "ending";
};
type PadSide = { seats: number[]; name: string; dealt_in: boolean; may_rejoin: boolean };
type PadPrompt = {
  title: string;
  due: string[];
  sides: PadSide[];
  score_label: string;
  questions: Question[];
};
type PadScene = Sheet & {
  version: string;
  hands: number;
  results: number[][];
  void: boolean;
  prompt: PadPrompt | null;
  told: string[];
  watch: string;
};
type ListedPad = {
  id: string;
  game: {
    game: string;
    started: string;
    players: string[];
    winners: number[];
    hands: number;
    void: boolean;
  };
};

type Standing = {
  player: string;
  bot: boolean;
  rating: number;
  interval: [number, number];
  games: number;
  wins: number;
  against: { player: string; games: number; wins: number; losses: number }[];
};
type Standings = { games: string[]; game: string; standings: Standing[] };
