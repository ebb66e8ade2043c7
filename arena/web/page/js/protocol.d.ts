// The messages between the scripts and the program. The files in ../../src define them for the program.

export type Pair = [number, number];
export type Result<T> = { Ok: T } | { Err: string };
type Nothing = Record<string, never>;
type TabSession = { session: string | null; draft_path: string | null };

/** For each thing that the page may ask of the program: what it sends, and what it gets. See lib.rs. */
export interface Requests {
  start: [{ seed: number; site: string; workers: number; hill_settings: object | null } & TabSession, null];
  frame: [{ size: Pair; scale: number; input: Input[] }, Drawn];
  work: [{ is_hidden: boolean }, { has_result: boolean; has_work: boolean }];
  from_worker: [{ worker: number; json: Result<string> }, null];
  go_to: [{ fragment: string; session: string | null }, null];
  keep_work: [Nothing, { is_safe: boolean; steps: Step[] }];
  errand: [{ json: string }, string];
}

/** What the program may ask of the page. See bridge.rs. */
export interface Calls {
  read(call: { path: string; limit: number }): Result<string | null>;
  write(call: { path: string; bytes: string }): Result<null>;
  remove(call: { path: string }): Result<null>;
  paths(): string[];
  download(call: { name: string; bytes: string }): void;
  choose_files(): void;
  date(): number;
  copy(call: { text: string }): void;
  paste(): void;
  challenge(call: { name: string; source: string }): void;
  send_errand(call: { worker: number; json: string }): void;
  end_worker(call: { worker: number }): void;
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
  | { copied: Nothing }
  | { failed: { message: string } }
  | { opened: { paths: string[] } }
  | { changed: { path: string } };

export type Send = (input: Input) => void;

/** See session.rs. */
export interface Drawn {
  wait: number | null;
  has_work: boolean;
  cursor: string;
  caret: Pair | null;
  result_text: string;
  screen_text: string;
  steps: Step[];
}

/** A change to make to the browser's history. */
export interface Step {
  is_new: boolean;
  fragment: string;
  session: string;
}

/** What hill.json holds when a hill serves the page. */
export interface Hill {
  title: string;
  settings: object;
  form: string;
}
