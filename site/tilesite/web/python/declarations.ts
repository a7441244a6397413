// Generated from the signatures in tilelife.live by `make declarations`. Do not edit.

/** An attribute of an object that lives in the worker, passed as an argument. */
export interface Part<Class extends string> {
  $handle: number;
  part: Lowercase<Class>;
}

/** `epoch` counts changes of geometry, so that a window is never read on the wrong one. */
export interface Answer {
  epoch: number;
  frame: Frame;
  geometry: PeriodicGeometry | PatchGeometry | EndlessGeometry | null;
}

/** The generation that the last link asked for, and the keys in it that mean nothing. */
export interface Arrival {
  generation: string;
  unknown: string[];
}

/** The lines through `point` + n·`spacing`. A glide's reflection works only with a slide. */
export interface Axes {
  kind: "mirror" | "glide";
  seam: string;
  point: Point;
  along: Point;
  spacing: Point;
}

export interface BlockOutline {
  outline: Point[];
  active: boolean;
}

/** `text` is a repr. `Notebook.shown[number]` has the board itself, and its stepping function. `speed` and `generations` are an animation's. */
export interface BoardOutput {
  kind: "board";
  text: string;
  number: number;
  fields: Record<string, string>;
  colour: "state" | "shape" | "kind";
  view: Rect;
  speed: number | null;
  generations: number | null;
}

export interface Bounded {
  value: number;
  min: number;
  max: number;
}

/** Plain data, so that nothing which a reader's code defines reaches the explorer's worker. */
export interface CarriedBoard {
  fields: Record<string, string>;
  rimReached: boolean;
}

/** Cells of the cover. With `shrink` above 1 it asks for densities, not states. On an endless plane a cell is a unit square, and `shrink` leaves out the dead tiles. An endless disc is seen from `anchor`, or with `chase` from the live tile nearest to that. */
export interface CellWindow {
  i: number;
  j: number;
  width: number;
  height: number;
  shrink: number;
  anchor?: string;
  chase?: boolean;
}

export interface CensusPage {
  summary: string;
  sorts: number;
  rows: CensusRow[];
}

export interface CensusProgress {
  doing: string;
  share: number;
  done: boolean;
}

/** `picture` is SVG, and `full_name` opens as a pattern. */
export interface CensusRow {
  name: string;
  full_name: string;
  nickname: string;
  description: string;
  moves: boolean;
  count: number;
  percent: string;
  picture: string;
}

/** The SVG is made only of numbers and fixed words. `label` says it to a screen reader. */
export interface Chart {
  svg: string;
  label: string | Template;
}

export interface Choices {
  surfaces: SurfaceChoice[];
  seams: SeamChoice[];
  tiles: number | null;
}

/** `live` lists places on the ring. `letter` is the class's customary one, if it has one. */
export interface ClassPicture {
  name: string;
  letter: string | null;
  live: number[];
  lives: boolean;
}

/** `board` is None if the run failed, or changed nothing. It is `another` if it was assigned. */
export interface ConsoleAnswer {
  outputs: (TextOutput | ErrorOutput | CutOutput | BoardOutput)[];
  board: CarriedBoard | null;
  another: boolean;
}

export interface CountControls {
  rows: CountRow[];
  states: Bounded;
  reach: Bounded;
}

/** A half is its counts, or spans as text where there are too many to toggle. */
export interface CountRow {
  sides: number | null;
  shape: string | null;
  most: number;
  birth: number[] | string;
  survival: number[] | string;
  partly: Record<string, number[]> | null;
}

/** For each slot: its neighbours' offsets, and the next state at index 2 × count + state. */
export interface Course {
  width: number;
  height: number;
  reach: number;
  neighbours: LatticeTile[][];
  fates: number[][];
  states: Uint8Array;
  simd: boolean;
}

export interface Curves {
  weight: string;
  sensitivity: string;
  charts: Chart[];
}

/** The rest of this cell's text, or of its boards, is left out. */
export interface CutOutput {
  kind: "cut";
  what: "text" | "boards";
  limit: number;
}

/** A line about a tiling, and to draw it by, its JSON or else an SVG. */
export interface Described {
  summary: string;
  picture: TilingJson | string;
}

export interface Diagram {
  name: string;
  title: string;
  size: [number, number | null] | null;
  sizeText: string | null;
  seam: string | null;
  sheets: number;
  periods: (number | null)[];
  domain: Domain;
  cell: [Point, Point];
  seams: Side[];
}

/** A frame's counts, where either is too large for a page's numbers to hold exactly. */
export interface Digits {
  generation: string;
  population: string;
}

/** The points origin + s·along + t·across, with s and t in [0, 1) unless open. An open direction's vector is one cell long. */
export interface Domain {
  origin: Point;
  along: Point;
  across: Point;
  open: [boolean, boolean];
}

/** Shapes are as on a patch. Each of `chunks` is records of tiles. A flat tile's name is its centre times `perEdge`. A curved tiling has one chunk, which lies about any anchor, and its tiles are named anchor/name by `names`. */
export interface EndlessGeometry {
  id: string;
  name: string;
  rule: string;
  states: number;
  colours: Record<string, [string, string]>;
  stateNames: string[];
  tileSize: number;
  tileCount: number | null;
  kind: "endless";
  curved: boolean;
  outlines: Point[][];
  deadColours: string[];
  shapeColours: number[];
  chunks: Uint8Array[];
  names: string[];
  perEdge: number;
}

/** `text` is a short traceback. `line` is where the cell that was run had got to, from 1. */
export interface ErrorOutput {
  kind: "error";
  text: string;
  line: number;
}

export interface Example {
  caption: string[];
  fields: Record<string, string>;
}

/** Each sentence of `news` is sent once. `unseen` says why the window could not be filled. */
export interface ExplorerAnswer {
  epoch: number;
  frame: Frame;
  geometry: PeriodicGeometry | PatchGeometry | EndlessGeometry | null;
  status: Status;
  news: string[];
  unseen: string | null;
}

export interface FoundShip {
  title: string;
  fields: Record<string, string>;
}

/** `states` is as `Board.view` or `density` gives it. `rim` is None where there is no rim. */
export interface Frame {
  generation: number;
  population: number;
  window: CellWindow | null;
  states: Uint8Array;
  rim: boolean | null;
  visible?: VisibleTiles;
  digits?: Digits;
}

/** `shares` says, for each count, how many of its classes give life on the chosen ring. */
export interface Gallery {
  rule: string;
  tiles: Surroundings[];
  tile: number;
  half: "birth" | "survival";
  count: number;
  shares: ("none" | "some" | "all")[];
  total: number;
  splits: SplitPictures[];
  painted: ClassPicture | null;
}

/** `fewest` and `most` count the tiles at the start. */
export interface Goal {
  kind: "still life" | "oscillator" | "spaceship" | "lasts";
  period: number | null;
  generations: number;
  fewest: number;
  most: number | null;
}

export interface HuntProgress {
  soups: number;
  grew: number;
  ship: FoundShip | null;
}

export interface InquiryProgress {
  searched: number;
  description: string | null;
  details: [string, string][];
  known: boolean;
}

/** With the tile's next state, and that in words. */
export interface Inspection {
  tile: LatticeTile | number | [number, number] | string;
  neighbours: Neighbour[];
  state: number;
  count: number;
  summary: string | Template;
  next: number;
  text: string;
}

/** `points` is single-precision x, y and z, as [column][row]. */
export interface Keyframe {
  columns: number;
  rows: number;
  points: Uint8Array;
  reach: Point;
}

export interface Lap {
  generation: number;
  seconds: number;
}

export type LatticeTile = [number, number, number];

export interface Library {
  glider: LibraryEntry | null;
  shelves: Shelf[];
}

/** `picture` is SVG. One that is `placeable` lies on this tiling, so can join the board. */
export interface LibraryEntry {
  name: string;
  description: string;
  rule: string;
  picture: string;
  rle: string;
  placeable: boolean;
}

/** `label` is what is written on it: its place in the count, or its offset. */
export interface Neighbour {
  tile: LatticeTile | number | [number, number] | string;
  label: string;
  by_corner: boolean;
}

export interface Neighbourhood {
  tile: LatticeTile | number | [number, number] | string;
  neighbours: Neighbour[];
  state: number;
  count: number;
  summary: string | Template;
}

export interface Opened {
  fields: Record<string, string>;
  name: string | null;
  comments: string[];
}

export interface OpenedTable {
  name: string;
  text: string;
  summary: string;
  warnings: string[];
}

export interface PatchChoice {
  id: string;
  name: string;
}

/** A tile is its shape's outline, turned, and carried to its centre. A shape has an outline, a colour when dead, and the polygon whose colour it borrows. A tile has a byte in `shapes`, and 64-bit floats in `xs`, `ys` and `turns`. `openSides` is the rim, in 32-bit integers: tile × corners + the corner that the side leaves. */
export interface PatchGeometry {
  id: string;
  name: string;
  rule: string;
  states: number;
  colours: Record<string, [string, string]>;
  stateNames: string[];
  tileSize: number;
  tileCount: number | null;
  kind: "patch" | "hyperbolic";
  level: number;
  count: number;
  bounds: Rect;
  outlines: Point[][];
  deadColours: string[];
  shapeColours: number[];
  shapes: Uint8Array;
  xs: Uint8Array;
  ys: Uint8Array;
  turns: Uint8Array;
  openSides: Uint8Array;
}

/** Of the cover. `periods` is its size in cells, with None where it is open. `kindColours` gives each slot the polygon whose colour its kind borrows. */
export interface PeriodicGeometry {
  id: string;
  name: string;
  rule: string;
  states: number;
  colours: Record<string, [string, string]>;
  stateNames: string[];
  tileSize: number;
  tileCount: number | null;
  kind: "periodic";
  basis: [Point, Point];
  polygons: Point[][];
  kindColours: number[];
  periods: [number | null, number | null];
  surface: Diagram;
}

/** A `Piece`, by the names of its parts. */
export interface PieceJson {
  shape: string;
  origin: Point;
  along: Point;
  across: Point;
}

export type Point = [number, number];

export interface Preview {
  outline: Point[];
  polygons: Point[][];
}

export type Rect = [number, number, number, number];

export interface RuleChoice {
  name: string;
  description: string;
  changes: Record<string, string>;
}

export interface RuleControls {
  named: RuleChoice[];
  counts: CountControls | null;
  rows: string | null;
}

/** The fields that lead to this run, and a later `now` that would save time if it fits. */
export interface Saved {
  fields: Record<string, string>;
  shortcut: string | null;
}

export interface SeamChoice {
  name: string;
  label: string;
  whole: boolean;
  half: boolean;
}

export interface ShapeCounts {
  shape: string;
  degree: number;
  birth: number[];
  survival: number[];
  rule: string;
}

export interface ShapeFacts {
  sides: number;
  count: number;
  edge: number[];
  corner: number[];
}

export interface Shelf {
  title: string;
  entries: LibraryEntry[];
}

export interface Side {
  from: Point;
  to: Point;
  arrows: number;
  endless: boolean;
  flipped: boolean;
}

export interface SlotPlanes {
  offsets: LatticeTile[];
  planes: number[][];
}

/** `marks` are the seams' bands and arrows: a colour's name, and corners as (s, t). */
export interface Solid {
  sheet: PieceJson;
  marks: [string, Point[]][];
  eye: number;
}

/** If the classes are too many, only the exceptions are pictured. */
export interface SplitPictures {
  edges: number;
  share: "none" | "some" | "all";
  pictures: ClassPicture[];
}

/** Reset returns to generation `start`, and stepping back stops at `earliest`. `focus` is where the pattern is, while the view follows it. `edition` counts changes of tiling, since a reader's own may be corrected under the same name. `changes` is the births and deaths, unless the last step leapt over them. What must be exact at any size is in digits. `revision` and `starts` are the History's. Unlike news, `remarks` last just while they are true. */
export interface Status {
  setup: Record<string, string>;
  edition: number;
  revision: number;
  starts: number;
  soup: Record<string, string>;
  start: number;
  earliest: string;
  name: string;
  changes: [string, string] | null;
  undo: boolean;
  redo: boolean;
  selection: Point[] | null;
  viewOrigin: [string, string];
  holding: boolean;
  focus: Rect | null;
  warnings: string[];
  remarks: string[];
  tracing: boolean;
}

export interface SurfaceChoice {
  name: string;
  title: string;
  icon: string;
  whyNot: string | null;
}

/** `outlines` are the tile's and then its ring's, as SVG points within 50 of the origin. */
export interface Surroundings {
  ring: string;
  shape: string | Template;
  edges: number;
  corners: number;
  outlines: string[];
}

export interface TableFile {
  name: string;
  text: string;
}

/** Its holes take `values` as they stand, and `words` and numbers once they are translated. */
export interface Template {
  text: string;
  values: Record<string, string>;
  words: Record<string, string | Template>;
}

/** What was printed, or the repr of a value. */
export interface TextOutput {
  kind: "printed" | "value";
  text: string;
}

export interface TilingFacts {
  group: string;
  orbifold: string;
  chiral: boolean;
  vertices: string[];
  shapes: ShapeFacts[];
  kinds: number[];
  focus: Point;
}

export interface TilingJson {
  format: number;
  id: string;
  name: string;
  k: number | null;
  basis: [Point, Point];
  polygons: Point[][];
  edge: number[][][];
  corner: number[][][];
  surfaces: string[];
  facts: TilingFacts;
}

export interface Verdict {
  solved: boolean;
  sentences: (string | Template)[];
}

/** Records: of the tile for each byte of `states`, of chunks, and of marked tiles. In the hyperbolic plane they are seen from `anchor`, which `shift` lays as the window's anchor saw it, if it did. `focus` is the middle of a pattern that is being chased. */
export interface VisibleTiles {
  live: Uint8Array;
  ground?: Uint8Array;
  anchor?: string;
  shift?: Uint8Array;
  focus?: Point;
  selected?: Uint8Array;
  held?: Uint8Array;
}

export interface ZooCard {
  facts: Record<string, string>;
  fields: Record<string, string>;
  fragment: string;
  view: Rect;
  speed: number;
  stop: number | null;
}

export interface ZooCards {
  total: number;
  cards: ZooCard[];
}

export interface Functions {
  "arrangements.gallery": { arguments: { board: Part<"Board">; ring?: string; half?: "birth" | "survival"; count?: number | null; painted?: number[] }; result: Gallery };
  "arrangements.with_class_switched": { arguments: { board: Part<"Board">; half: "birth" | "survival"; name: string }; result: string };
  "arrangements.with_count_set": { arguments: { board: Part<"Board">; half: "birth" | "survival"; count: number; edges: number | null; lives: boolean }; result: string };
  "blocks.outlines": { arguments: { board: Part<"Board"> }; result: BlockOutline[] };
  "curves.of_fields": { arguments: { fields: Record<string, string> }; result: Curves };
  "curves.of_board": { arguments: { board: Part<"Board"> }; result: Curves };
  "files.most_bytes": { arguments: Record<never, never>; result: number };
  "files.opened": { arguments: { data: Uint8Array; rule: string }; result: Opened };
  "files.pattern": { arguments: { board: Part<"Board">; name: string; comments: string[] }; result: string };
  "files.macrocell": { arguments: { board: Part<"Board">; name: string; comments: string[] }; result: string };
  "files.svg": { arguments: { board: Part<"Board">; rect: Rect; width: number; colour: string; dark: boolean; pose?: number[]; anchor?: string }; result: string };
  "growers.cards": { arguments: { tiling: string; start: number; count: number }; result: ZooCards };
  "lesson.vet": { arguments: { fields: Record<string, string> }; result: (string | Template)[] };
  "library.shelves": { arguments: { board: Part<"Board"> }; result: Library };
  "neighbourhood.neighbourhood": { arguments: { board: Part<"Board">; tile: LatticeTile | number | [number, number] | string; offsets?: boolean }; result: Neighbourhood };
  "neighbourhood.inspect": { arguments: { board: Part<"Board">; tile: LatticeTile | number | [number, number] | string }; result: Inspection };
  "patches.search": { arguments: { query: string }; result: PatchChoice[] };
  "patches.levels": { arguments: { tiling: string; level: string }; result: ([string, number | null])[] };
  "patches.examples": { arguments: Record<never, never>; result: Example[] };
  "planes.planes": { arguments: { board: Part<"Board">; slot: number }; result: SlotPlanes };
  "readings.table": { arguments: { tiling: string; neighbours: string; rule: string; reading: string }; result: ShapeCounts[] };
  "rule_editor.describe": { arguments: { board: Part<"Board"> }; result: RuleControls };
  "rule_editor.toggled": { arguments: { board: Part<"Board">; sides: number | null; half: "birth" | "survival"; count: number }; result: string };
  "rule_editor.with_spans": { arguments: { board: Part<"Board">; sides: number | null; half: "birth" | "survival"; spans: string }; result: string };
  "rule_editor.with_number": { arguments: { board: Part<"Board">; name: "states" | "reach"; text: string }; result: string };
  "ships.cards": { arguments: { tiling: string; start: number; count: number }; result: ZooCards };
  "surfaces.twins": { arguments: { board: Part<"Board">; tile: LatticeTile | number | [number, number] | string }; result: Point[][] };
  "surfaces.choices": { arguments: { board: Part<"Board"> }; result: Choices };
  "surfaces.axes": { arguments: { board: Part<"Board"> }; result: Axes[] };
  "surfaces.solids": { arguments: { board: Part<"Board"> }; result: Solid[] };
  "surfaces.mesh": { arguments: { sheet: PieceJson; roll: number }; result: Keyframe };
  "tables.opened": { arguments: { data: Uint8Array; file: string }; result: OpenedTable };
  "tables.remember": { arguments: { tables: TableFile[] }; result: null };
  "tables.forget": { arguments: { name: string }; result: null };
  "tables.in_use": { arguments: { board: Part<"Board"> }; result: OpenedTable | null };
  "tilings.describe": { arguments: { board: Part<"Board"> }; result: Described };
}

export interface Classes {
  "cells.console.Console": {
    arguments: Record<never, never>;
    methods: {
      "enter": { arguments: { source: string; board: CarriedBoard }; result: ConsoleAnswer };
    };
  };
  "cells.loan.Loan": {
    arguments: { history: Part<"History"> };
    methods: {
      "board": { arguments: Record<never, never>; result: CarriedBoard };
      "settle": { arguments: { board: CarriedBoard; another: boolean }; result: null };
    };
  };
  "cells.page.PageCells": {
    arguments: Record<never, never>;
    methods: {
      "add_file": { arguments: { name: string; data: Uint8Array }; result: null };
      "run": { arguments: { source: string; cell: string }; result: (TextOutput | ErrorOutput | CutOutput | BoardOutput)[] };
    };
  };
  "cells.playing.ShownSession": {
    arguments: { notebook: Part<"Notebook">; number: number };
    methods: {
      "advance": { arguments: { generations: number | null; seconds?: number | null; power?: number }; result: null };
      "as_start": { arguments: Record<never, never>; result: Record<string, string> };
      "clear": { arguments: Record<never, never>; result: null };
      "extent": { arguments: Record<never, never>; result: Rect | null };
      "flip": { arguments: { tiles: (LatticeTile | number | [number, number] | string)[]; period: number }; result: null };
      "fragment": { arguments: Record<never, never>; result: string };
      "frame": { arguments: { window: CellWindow | null; colour: "state" | "shape" | "kind" | "age" | "envelope" }; result: Frame };
      "new_soup": { arguments: Record<never, never>; result: null };
      "paint": { arguments: { tiles: (LatticeTile | number | [number, number] | string)[]; state: number }; result: null };
      "populations": { arguments: { generations: number; seconds: number }; result: [number, number][] };
      "printed": { arguments: Record<never, never>; result: string };
      "reset": { arguments: Record<never, never>; result: null };
      "reverse": { arguments: Record<never, never>; result: null };
      "set_rule": { arguments: { rule: string }; result: null };
      "show": { arguments: { epoch: number; window: CellWindow | null; colour: "state" | "shape" | "kind" | "age" | "envelope" }; result: Answer };
      "throw_switch": { arguments: { tile: LatticeTile | number | [number, number] | string }; result: null };
      "toggle": { arguments: { tile: LatticeTile | number | [number, number] | string }; result: null };
      "wait": { arguments: Record<never, never>; result: null };
    };
  };
  "census.Count": {
    arguments: { board: Part<"Board">; soups: number };
    methods: {
      "advance": { arguments: { seconds: number }; result: CensusProgress };
      "page": { arguments: { start: number; count: number }; result: CensusPage };
    };
  };
  "finder.Hunt": {
    arguments: { board: Part<"Board"> };
    methods: {
      "advance": { arguments: { seconds: number }; result: HuntProgress };
    };
  };
  "identify.Inquiry": {
    arguments: { history: Part<"History">; limit: number };
    methods: {
      "advance": { arguments: { seconds: number }; result: InquiryProgress };
    };
  };
  "lesson.Trial": {
    arguments: { fields: Record<string, string>; goal: Goal };
    methods: {
      "advance": { arguments: { seconds: number }; result: Verdict | null };
    };
  };
  "race.Race": {
    arguments: { tiling: string; rule: string; size: [number, number]; soup: number; seed: number };
    methods: {
      "agree": { arguments: { generation: number; states: Uint8Array }; result: boolean };
      "course": { arguments: Record<never, never>; result: Course };
      "run": { arguments: { lane: string; seconds: number }; result: Lap };
    };
  };
  "session.Session": {
    arguments: { fields: Record<string, string>; showing?: "surface" | "cover" | "blocks" | "tree" };
    methods: {
      "advance": { arguments: { generations: number | null; seconds?: number | null; power?: number }; result: null };
      "as_start": { arguments: Record<never, never>; result: Record<string, string> };
      "clear": { arguments: Record<never, never>; result: null };
      "extent": { arguments: Record<never, never>; result: Rect | null };
      "flip": { arguments: { tiles: (LatticeTile | number | [number, number] | string)[]; period: number }; result: null };
      "fragment": { arguments: Record<never, never>; result: string };
      "frame": { arguments: { window: CellWindow | null; colour: "state" | "shape" | "kind" | "age" | "envelope" }; result: Frame };
      "new_soup": { arguments: Record<never, never>; result: null };
      "paint": { arguments: { tiles: (LatticeTile | number | [number, number] | string)[]; state: number }; result: null };
      "populations": { arguments: { generations: number; seconds: number }; result: [number, number][] };
      "reset": { arguments: Record<never, never>; result: null };
      "reverse": { arguments: Record<never, never>; result: null };
      "set_rule": { arguments: { rule: string }; result: null };
      "show": { arguments: { epoch: number; window: CellWindow | null; colour: "state" | "shape" | "kind" | "age" | "envelope" }; result: Answer };
      "throw_switch": { arguments: { tile: LatticeTile | number | [number, number] | string }; result: null };
      "toggle": { arguments: { tile: LatticeTile | number | [number, number] | string }; result: null };
      "wait": { arguments: Record<never, never>; result: null };
    };
  };
  "workbench.recording.Recording": {
    arguments: { history: Part<"History"> };
    methods: {
      "frame": { arguments: { window: CellWindow | null; colour: "state" | "shape" | "kind" | "age" | "envelope" }; result: Frame };
      "run_to": { arguments: { generation: number | string; seconds: number }; result: boolean };
    };
  };
  "workbench.workbench.Workbench": {
    arguments: { fields: Record<string, string> };
    methods: {
      "about": { arguments: Record<never, never>; result: string[] };
      "adopt": { arguments: { data: string | Uint8Array; name: string }; result: null };
      "advance": { arguments: { generations: number | null; seconds?: number | null; power?: number }; result: null };
      "arrival": { arguments: Record<never, never>; result: Arrival };
      "change": { arguments: { changes: Record<string, string> }; result: null };
      "clear": { arguments: Record<never, never>; result: null };
      "directive": { arguments: { view: Rect; options: Record<string, string> }; result: string };
      "fit": { arguments: { whole: boolean }; result: [Rect, boolean] };
      "follow": { arguments: { following: boolean }; result: null };
      "fragment": { arguments: Record<never, never>; result: string };
      "frame": { arguments: { window: CellWindow | null; colour: "state" | "shape" | "kind" | "age" | "envelope" }; result: Frame };
      "is_rule": { arguments: { text: string }; result: boolean };
      "link": { arguments: { playing?: boolean }; result: Saved };
      "open": { arguments: { fields: Record<string, string>; caption?: string[] | null }; result: null };
      "paste": { arguments: { text: string }; result: boolean };
      "pour": { arguments: { soup: Record<string, string> }; result: null };
      "set_view_origin": { arguments: { i: string; j: string }; result: null };
      "show": { arguments: { epoch: number; window: CellWindow | null; colour: "state" | "shape" | "kind" | "age" | "envelope" }; result: ExplorerAnswer };
      "wait": { arguments: Record<never, never>; result: null };
      "history.back": { arguments: Record<never, never>; result: null };
      "history.new_stretch": { arguments: Record<never, never>; result: null };
      "history.redo": { arguments: Record<never, never>; result: null };
      "history.reset": { arguments: Record<never, never>; result: null };
      "history.seek": { arguments: { generation: number | string; seconds?: number | null }; result: null };
      "history.set_out": { arguments: { typed: string }; result: string };
      "history.undo": { arguments: Record<never, never>; result: null };
      "editor.advance": { arguments: Record<never, never>; result: null };
      "editor.aim": { arguments: { at: Point; tile?: LatticeTile | number | [number, number] | string | null }; result: Point };
      "editor.copy": { arguments: Record<never, never>; result: string };
      "editor.cut": { arguments: Record<never, never>; result: string };
      "editor.delete": { arguments: Record<never, never>; result: null };
      "editor.drop": { arguments: Record<never, never>; result: null };
      "editor.fill": { arguments: { soup: string; seed: number }; result: null };
      "editor.hold": { arguments: { text: string }; result: null };
      "editor.move": { arguments: { move: "clockwise" | "anticlockwise" | "left-right" | "up-down" }; result: null };
      "editor.place": { arguments: { at: Point; tile?: LatticeTile | number | [number, number] | string | null }; result: null };
      "editor.preview": { arguments: Record<never, never>; result: Preview | null };
      "editor.select": { arguments: { corners: Point[] | null }; result: null };
      "editor.select_all": { arguments: Record<never, never>; result: null };
      "editor.select_tiles": { arguments: { tiles: (LatticeTile | number | [number, number] | string)[] }; result: null };
      "editor.stroke": { arguments: { tiles: (LatticeTile | number | [number, number] | string)[]; state: number; begins: boolean }; result: null };
      "editor.toggle": { arguments: { tile: LatticeTile | number | [number, number] | string }; result: null };
    };
  };
}
