// The shapes that the engine shares with the helpers and with Go.

/** What a helper does with Playwright. Frames go by number, and 0 is the main one. */
interface Host {
  /** The events are those since the last time, each named as in EVENTS. */
  state(): Promise<{ tabs: number; frames: HostFrame[]; events: [string, ...any[]][] }>;
  call(frame: number, method: string, args: unknown[]): Promise<any>;
  /** Calls in the frame's parent, with its <iframe> as the first argument. */
  callOnFrame(frame: number, method: string, args: unknown[]): Promise<any>;
  /** Marks the elements of the locators that carry no target. */
  mark(): Promise<void>;
  goto(url: string): Promise<unknown>;
  traverse(way: string): Promise<unknown>;
  resize(width: number, height: number): Promise<void>;
  click(x: number, y: number, button: string, count: number): Promise<void>;
  move(x: number, y: number, steps: number): Promise<void>;
  hold(down: boolean): Promise<void>;
  press(key: string): Promise<void>;
  type(inserted: string, byKeys: string): Promise<void>;
  /** Without a handle, the file goes to the chooser that is open. */
  upload(fixture: string, name: string, padding: number, frame: number, handle: number): Promise<void>;
  switchTab(index: number): Promise<void>;
  closeTab(): Promise<void>;
  openWindow(): Promise<void>;
  forgetAnswers(): Promise<void>;
}

interface HostFrame {
  id: number;
  parent: number;
  url: string;
}

/** An answer, with the frame that gave it. */
interface Finding extends Answer {
  frame: number;
}

/** The element that an action is for. */
interface Subject extends Finding {
  target: Target;
  /** What takes the click in its place: see aim in the page's script. */
  part?: string;
}

/** What Go writes into the engine. */
declare const SETTINGS: {
  timeout: number;
  /** The word of each claim. */
  claims: Record<string, string>;
  nouns: Record<string, string>;
};
