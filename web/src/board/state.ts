/** The state of any screen with a board: plain data, and the one function that changes it. */

import type { Clues, Game, Option, Step, Warning } from '../api/types';
import type { BoardIntent, Highlight, Picture } from './view';

export interface Notice {
  readonly text: string;
  readonly ours?: boolean;
  /** The id of the rule that refuses a move. */
  readonly rule?: string;
}

export interface State {
  readonly game: Game;
  /** The ply being looked back at; null to follow the game. */
  readonly viewing: number | null;
  /** Each player's chosen piece. */
  readonly chosen: Readonly<Record<number, string>>;
  readonly pointed: { readonly cell: number | null; readonly move: string | null };
  /** A move that is previewed until it is confirmed, and whether it came as a hint. */
  readonly armed: { readonly move: string; readonly hint: boolean } | null;
  readonly notice: Notice | null;
  /** The hint for this turn, and how much of it has been given away. */
  readonly hint?: { readonly clues: Clues; readonly told: 'what' | 'where' | 'move' };
  /** What the others threaten on this turn, for a player who wants to be warned. */
  readonly warnings?: readonly Warning[];
  /** Moves may be tried although the game is not stored. */
  readonly trying?: boolean;
}

export type Intent =
  | { readonly kind: 'arrived'; readonly game: Game }
  | { readonly kind: 'point'; readonly cell: number | null; readonly move: string | null }
  | { readonly kind: 'pick'; readonly piece: string }
  | { readonly kind: 'arm'; readonly move: string; readonly hint: boolean }
  | { readonly kind: 'hint'; readonly clues: Clues }
  | { readonly kind: 'warn'; readonly revision: number; readonly warnings?: readonly Warning[] }
  | { readonly kind: 'view'; readonly ply: number }
  | { readonly kind: 'notice'; readonly notice: Notice | null };

const NOWHERE = { cell: null, move: null };

export function initial(game: Game): State {
  return { game, viewing: null, chosen: {}, pointed: NOWHERE, armed: null, notice: null };
}

export function update(state: State, intent: Intent): State {
  switch (intent.kind) {
    case 'arrived':
      return arrive(state, intent.game);
    case 'point': {
      const { cell, move } = intent;
      const same = cell === state.pointed.cell && move === state.pointed.move;
      return same ? state : { ...state, pointed: { cell, move } };
    }
    case 'pick':
      return { ...pick(state, intent.piece), armed: null, notice: null, pointed: NOWHERE };
    case 'arm': {
      const option = optionFor(state, intent.move);
      if (!option) return state; // a hint that came once the user had begun to look back
      const { piece } = option;
      const armed = { move: intent.move, hint: intent.hint };
      return { ...(piece ? pick(state, piece) : state), armed, notice: null, pointed: NOWHERE };
    }
    case 'hint':
      return tellMore(state, intent.clues);
    case 'warn': {
      const { revision, warnings } = intent;
      const isNews = revision === state.game.revision && warnings !== state.warnings;
      return isNews ? { ...state, warnings } : state;
    }
    case 'view': {
      const viewing = intent.ply >= state.game.steps.length ? null : Math.max(intent.ply, 0);
      return { ...state, viewing, armed: null, notice: null };
    }
    case 'notice':
      return { ...state, notice: intent.notice, armed: null };
  }
}

function pick(state: State, piece: string): State {
  return { ...state, chosen: { ...state.chosen, [state.game.now.to_move]: piece } };
}

/** Each request for a hint gives one more step of it. */
function tellMore(state: State, clues: Clues): State {
  if (clues.revision !== state.game.revision || !isPersonsTurn(state)) return state;
  const told = !state.hint ? 'what' : state.hint.told === 'what' ? 'where' : 'move';
  const next: State = { ...state, hint: { clues, told }, armed: null, notice: null };
  return told === 'move' ? update(next, { kind: 'arm', move: clues.move, hint: true }) : next;
}

function arrive(state: State, game: Game): State {
  const before = state.game;
  if (game.revision < before.revision) return state; // an answer that was overtaken
  // A step keeps its identity for as long as it stands, which is how a board knows a new move.
  const differs = game.steps.findIndex((step, ply) => step.move !== before.steps[ply]?.move);
  const kept = differs < 0 ? game.steps.length : differs;
  const steps = [...before.steps.slice(0, kept), ...game.steps.slice(kept)];
  if (game.revision === before.revision) return { ...state, game: { ...game, steps } };
  const viewing = kept === before.steps.length && state.viewing !== kept ? state.viewing : null;
  return { ...initial({ ...game, steps }), chosen: state.chosen, viewing };
}

export const plyShown = (state: State) => state.viewing ?? state.game.steps.length;

/** The position on show: the game's, or an earlier one. */
export function shown(state: State) {
  const { game } = state;
  const last: Step | null = game.steps[plyShown(state) - 1] ?? null;
  const { cells, left } = last ?? game.start;
  const toMove = game.steps[plyShown(state)]?.player ?? game.now.to_move;
  return { last, cells, left, toMove, outcome: state.viewing === null ? game.outcome : null };
}

/** Whether a game is one's own to play: not a shared one, a room's, or on a friend's turn by link. */
export const isPlayable = ({ id, locked, link }: Game) =>
  id !== null && !locked && (!link || link.stage === 'play');

export function isComputersTurn(game: Game): boolean {
  return isPlayable(game) && !game.outcome && Boolean(game.seats[game.now.to_move - 1]?.level);
}

export function isPersonsTurn({ game, viewing, trying = false }: State): boolean {
  const open = trying || isPlayable(game);
  return open && viewing === null && !game.outcome && !isComputersTurn(game);
}

function optionFor(state: State, move: string | null | undefined): Option | undefined {
  return isPersonsTurn(state) ? state.game.options.find((each) => each.move === move) : undefined;
}

/** What a touch of the board comes to: a change of state, a move to play, or nothing. */
export function respond(
  state: State,
  intent: BoardIntent,
  confirmMoves: boolean,
): Intent | { readonly kind: 'move'; readonly step: Step } | null {
  if (intent.kind === 'point') return intent;
  const option = optionFor(state, intent.move);
  if (option?.refusal) {
    const { reason: text, ours, rule } = option.refusal;
    return { kind: 'notice', notice: { text, ours, rule } };
  }
  if (!option?.step) return null;
  // A finger cannot hover, so its first tap on a twist or flip is the preview.
  const preview =
    intent.kind === 'choose' &&
    state.armed?.move !== option.move &&
    (confirmMoves || (intent.touch && option.piece === null));
  if (preview) return { kind: 'arm', move: option.move, hint: false };
  return { kind: 'move', step: option.step };
}

/** The piece that a tap would add: the mover's choice while it lasts, else one that they have. */
export function pieceInHand({ game, chosen }: State, player = game.now.to_move) {
  const { left } = game.now;
  const own = game.board.pieces.filter((piece) => piece.player === player).map(({ key }) => key);
  const held = own.filter((key) => left?.[key] !== 0);
  return held.find((key) => key === chosen[player]) ?? held[0] ?? own[0];
}

/** The move under consideration: the one pointed at, else the one awaiting confirmation. */
export function considered(state: State): Option | undefined {
  return optionFor(state, state.pointed.move) ?? optionFor(state, state.armed?.move);
}

/** The warnings to show. A hint takes their place. */
export const warningsShown = (state: State) =>
  (isPersonsTurn(state) && !state.hint && state.warnings) || [];

export function picture(state: State, look: Pick<Picture, 'dark' | 'reducedMotion'>): Picture {
  const { cells, last, outcome } = shown(state);
  const piece = pieceInHand(state);
  const options = isPersonsTurn(state) ? state.game.options : [];
  const where = state.hint?.told === 'where' && isPersonsTurn(state) && state.hint.clues.where;
  const marked: Highlight[] = where
    ? [{ cells: where.cells, kind: 'hint' }]
    : warningsShown(state).map((warning) => ({ cells: warning.cells, kind: 'threat' }));
  return {
    cells,
    last,
    highlights: marked.length > 0 ? marked : undefined,
    options: options.filter((option) => option.piece === null || option.piece === piece),
    preview: considered(state)?.step ?? null,
    pointed: state.pointed.cell,
    lines: outcome?.lines ?? [],
    dark: look.dark,
    reducedMotion: look.reducedMotion,
  };
}

/** What a board and its controls need from the screen that shows them. */
export interface BoardController {
  readonly state: State;
  dispatch(intent: Intent): void;
  onBoard(intent: BoardIntent): void;
}
