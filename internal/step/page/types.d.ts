// The shapes that the page scripts share with each other and with Go.

/** A rendered element, as one scan of the page saw it. */
interface Item {
  el: Element;
  parent: Item | null;
  /** Its place in tree order, and that of its last descendant. */
  first: number;
  last: number;
  /** Its visible text, as offsets into the text of the scan. */
  from: number;
  to: number;
  /** False when it is transparent, clipped away or parked off screen. */
  shown: boolean;
  /** True when it is not rendered at all. Its subtree is then not scanned. */
  absent: boolean;
  style: CSSStyleDeclaration;
  role?: string;
  hints?: string[];
}

/** The page at one moment. */
interface Scan {
  items: Item[];
  of: Map<Element, Item>;
  /** All visible text. A line break stands wherever a person sees a gap. */
  text: string;
  /** The same text in lower case, with spaces for line breaks. */
  folded: string;
  runs: { at: number; item: Item }[];
  memo: Map<string, unknown>;
}

/** A stretch of the page: an element, some text, or a run of siblings. */
interface Stretch {
  first: number;
  last: number;
  from: number;
  to: number;
}

/** Something that a target may mean. A lower rank is a better fit. */
interface Spot extends Stretch {
  item: Item;
  rank: number;
  /** The page's own name for it. */
  name?: string;
}

interface Name {
  text: string;
  /** A tooltip or an attribute rather than what the element is labelled. */
  weak?: boolean;
}

/** spec.Target. While a step is being read, kind may list several, joined by "|". */
interface Target {
  kind: string;
  name: string;
  with?: string[];
  in?: Target;
  below?: Target;
  above?: Target;
  at?: string;
  nth?: number;
}

/** One way to read a target, with every kind settled, and what it finds. */
interface Located {
  target: Target;
  spots: Spot[];
  /** Null when the target has no scope, and empty when its scope is missing. */
  scopes: Spot[] | null;
}

/** An operation, as far as the page needs it. */
interface Query {
  word: string;
  targets: Target[];
  values: string[];
  number: number;
}

/** What the page says to a query. */
interface Answer {
  /** The target, or for a check its subject, is on the page. */
  found: boolean;
  /** The check is true. */
  holds?: boolean;
  /** The scope that the query names is not on the page. */
  misnamed?: boolean;
  scopeMissing?: boolean;
  /** Why no verdict can be given. */
  doubt?: string;
  seen?: string;
  remark?: string;
  /** The targets as they are to be stored. */
  targets?: Target[];
  /** Targets that tell candidates apart, when several tie. */
  ties?: Target[];
  /** Names the element in later calls. */
  handle?: number;
  rank?: number;
  /** 0 in reach, 1 hidden until pointed at, 2 covered. */
  reach?: number;
  /** What sort of element an action's target is: see sortOf. */
  sort?: string;
  unlabelled?: boolean;
  /** The page shows a longer name that holds the one asked for. */
  lookalike?: string;
  /** The page shows no text at all. */
  blank?: boolean;
}

/** How long to wait for each kind of work, in milliseconds. */
interface Patience {
  timers: number;
  requests: number;
  /** For timers and requests that the page's load started. */
  loadTimers: number;
  loadRequests: number;
  quiet: number;
  spinners: number;
  /** Requests known to stay open for long, which are not waited for. */
  lingering: string[] | null;
}

/** A row of a list, which stays true after it has scrolled out of the page. */
interface Entry {
  text: string;
  top: number;
  left: number;
}

interface Point {
  x: number;
  y: number;
}

declare function __autoqaNote(note: string): void;
