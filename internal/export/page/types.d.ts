/** Any element, with whichever properties its kind has. */
export type El = HTMLElement & Record<string, any>;

/** An element that fits a name. The parts of one section share a head. */
export interface Match { el: El; rank: number; text?: string; head?: El; kind?: string; name?: string }

/** A line of text, or a message and its tone, that the page showed after an action. */
export interface Glimpse { text: string; tone?: string }

/** What only the test runner knows. */
export interface Facts {
  urlBefore: string;
  linesBefore: string[];
  glimpses: Glimpse[];
  dialogs: string[];
  downloads: string[];
  errors: string[];
  failures: string[];
}
