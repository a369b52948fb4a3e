// What the exported helper takes from AutoQA's own page scripts, besides words.js.
// script.go copies each declaration that is named here, so both read a page by the same tables.

export const ICONS: string[][];
export const REGIONS: Record<string, [string, string]>;
export const TONES: { tone: string; markup: RegExp; colours: string[]; words: RegExp }[];
export const NOTICE: RegExp;
export const NOTE: RegExp;
export const OTHER_PAGE: RegExp;
export const SUBMITS: RegExp;
export const AFFIRMS: RegExp;
export const REFUSES: RegExp;
export const brush: unknown;
export function neat(text: string | null | undefined): string;
export function spaceOut(name: string): string;
export function channelsOf(colour: string): Uint8ClampedArray;
export function colourName(colour: string): string;
export function saysThat(text: string, claim: string): boolean;
export function directions(texts: string[]): number[];
