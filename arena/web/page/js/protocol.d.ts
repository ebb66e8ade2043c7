// The messages between the scripts and the program. The files in ../../src define them for the program.

export type Pair = [number, number];
export type Result<T> = { Ok: T } | { Err: string };
type Nothing = Record<string, never>;

/** For each thing that the page may ask of the program: what it sends, and what it gets. See lib.rs. */
export interface Requests {
  start: [{ seed: number; site: string; hill_settings: object | null }, null];
  frame: [{ size: Pair; scale: number; input: Input[] }, Drawn];
  work: [Nothing, { has_result: boolean; has_work: boolean }];
  open_link: [{ link: string }, string | null];
  show_screen: [{ name: string }, boolean];
  resume_draft: [{ path: string }, boolean];
  keep_draft: [Nothing, boolean];
  fight: [{ link: string; rounds: number }, object[] | string];
}

/** What the program may ask of the page. See bridge.rs. */
export interface Calls {
  read(call: { path: string; limit: number }): Result<string | null>;
  write(call: { path: string; bytes: string }): Result<null>;
  remove(call: { path: string }): Result<null>;
  paths(): string[];
  copy(call: { text: string }): void;
  paste(): void;
  challenge(call: { name: string; source: string }): void;
  texture(call: TextureChange): void;
  free_texture(call: { id: number }): void;
}

export interface TextureChange {
  id: number;
  position: Pair | null;
  size: Pair;
  is_smooth: boolean;
}

/** See input.rs. */
export type Input =
  | { move: { at: Pair } }
  | { button: { at: Pair; button: number; is_down: boolean } }
  | { leave: Nothing }
  | { wheel: { by: Pair } }
  | { key: { name: string; is_down: boolean } }
  | { modifiers: { shift: boolean; alt: boolean; command: boolean } }
  | { text: { text: string } }
  | { copy: Nothing }
  | { cut: Nothing }
  | { paste: { text: string } }
  | { clipboard: { text: Result<string> } }
  | { opened: { paths: string[] } }
  | { changed: { path: string } };

export type Send = (input: Input) => void;

/** See session.rs. */
export interface Drawn {
  wait: number | null;
  has_work: boolean;
  cursor: string;
  caret: Pair | null;
  screen: string;
  battle_text: string;
  screen_text: string;
  draft_file: string | null;
}

/** What hill.json holds when a hill serves the page. */
export interface Hill {
  title: string;
  settings: object;
  form: string;
}
