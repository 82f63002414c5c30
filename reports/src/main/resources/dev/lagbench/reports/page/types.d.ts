// The data of a page, as the Java classes beside `Page` write it. Times are milliseconds from time zero.

type Unit = "ms" | "m" | "%" | "ticks" | "";
type Words = { text: string; tone: string };

/** `high` is null where the runs cannot bound it. Both ends are absent where there is no interval. */
type Estimate = { value: number; low?: number; high?: number | null; short: string; text: string };

type Page = {
  title: string;
  verdict: Words;
  outcome: string;
  why: string;
  indexed: boolean;
  detail: string;
  version: string;
  sections: { title: string; lead: string; blocks: Block[] }[];
};

type Block =
  | ({ kind: "text" } & Words)
  | { kind: "folded"; title: string; block: Block }
  | TableBlock
  | NotesBlock
  | ScenarioBlock
  | ExpectationsBlock
  | BarsBlock
  | PercentilesBlock
  | CurvesBlock
  | HeatBlock
  | RunBlock
  | PlaybacksBlock;

type TableBlock = { kind: "table"; align: string; rows: Words[][] };
type NotesBlock = { kind: "notes"; rows: Words[][] };
type ScenarioBlock = {
  kind: "scenario";
  verdict: Words;
  name: string;
  folder: string | null;
  outcome: string;
  blocks: Block[];
};

type ExpectationsBlock = { kind: "expectations"; lines: ExpectationLine[] };
type ExpectationLine = {
  rule: Words;
  measured: string;
  interval: string;
  note: string;
  estimate: Estimate | null;
  operator: string;
  limit: number;
  limitText: string;
};

type BarsBlock = { kind: "bars"; cards: { name: string; headline: string; detail: string; bars: Bar[] }[] };
type Bar = { name: string; share: number; text: string; help: string; overlaps: boolean; series?: number };

type PercentilesBlock = { kind: "percentiles"; labels: string[]; plots: PercentilePlot[] };
type PercentilePlot = {
  name: string;
  help: string;
  unit: Unit;
  summary: string;
  /** 1 nine is p90, and 2 are p99. */
  curves: { series: number; nines: number[]; values: number[] }[];
};

/** One measure or setting, with an estimate for each case. Where it has `names`, a value is an index of those. */
type Column = { name: string; unit: Unit; names?: string[]; limits: number[]; estimates: (Estimate | null)[] };
type CurvePoint = { label: string; series: number; tone: string; joined: boolean; ringed?: boolean };
type CurvesBlock = {
  kind: "curves";
  series: string[];
  points: CurvePoint[];
  columns: Column[];
  pairs: [x: number, y: number][];
};

type HeatAxis = { key: string; values: string[] };
type HeatBlock = {
  kind: "heat";
  down: HeatAxis;
  across: HeatAxis;
  cases: { row: number; column: number; mark: string }[];
  columns: Column[];
};

type RunBlock = { kind: "run"; serverless: boolean; walls: number[][]; stretches: Stretch[] };
type PlaybacksBlock = { kind: "playbacks"; clips: Clip[] };
type Clip = { label: string; run?: number; serverless: boolean; walls: number[][]; stretch: Stretch };

/** Numbers as text, which `unpack` reads. */
type Steps = string;

/** How far a body moved east and north since its last sample, in millimetres, and how many samples it had missed. */
type PackedTrack = { missed: Steps; x: Steps; z: Steps };
type PackedSpot = [x: number, z: number];

/** In metres. */
type Spot = { x: number; z: number };
/** Places by the time of their sample. */
type Track = Map<number, Spot>;
/** A player or an entity. `predicted` has only the samples in which it differs from `drawn`. */
type Figure = { name: string; drawn: Track; predicted: Track; actual: Track };

type Span = { from: number; to: number };
/** Indexes of the chosen speed and scale. */
type PlaybackChoices = { speed: number; scale: number };
/** Where a reader is in a recorded run. */
type ReadingPlace = { label: string; event: number; time: number; view: Span; choices: PlaybackChoices };

/** Delays are in tenths of a millisecond. */
type PackedPackets = { at: Steps; delay: Steps; lost: Steps };

type Stretch = {
  label: string;
  start: number;
  end: number;
  /** The moment most worth seeing. */
  focus: number;
  up: PackedPackets;
  down: PackedPackets;
  hitches: { kind: string; start: number; end: number }[];
  /** In hundredths of a tick. */
  lead: { at: Steps; ticks: Steps };
  /** When places were sampled. */
  samples: Steps;
  drawn: PackedTrack;
  predicted: PackedTrack;
  server: PackedTrack;
  sameTick: PackedTrack;
  others: { name: string; drawn: PackedTrack; actual: PackedTrack }[];
  /** By kind, the times of the events that are not among `incidents`. */
  untold: Record<string, Steps>;
  lines: { at: number; text: string }[];
  incidents: Incident[];
};

type Incident = {
  kind: "timeout" | "rollback" | "correction" | "shot" | "starvation" | "downtime" | "fault";
  cause: string;
  at: number;
  title: string;
  facts: { at: number; text: string }[];
  differences: TableBlock | null;
  remedy: { text: string; option: string } | null;
  messages: Exchange[];
  jump?: [from: PackedSpot, to: PackedSpot];
  shot?: { shooter: PackedSpot; seen: PackedSpot | null; judged: PackedSpot | null; own: PackedSpot | null };
};
type Exchange = { up: boolean; label: string; sent: number; arrived: number | null; fate: string };
