/** A game’s state in words: the status line over the board, and what a screen reader is told. */

import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Game } from '../api/types';
import { useWords } from '../app/preferences';
import { href } from '../app/routes';
import {
  capital,
  cellName,
  departures,
  explanation,
  headline,
  isYou,
  moveName,
  moverName,
  playerName,
  stepStory,
} from '../i18n/describe';
import type { Words } from '../i18n/en';
import { Button, FittedText, OurRuling } from '../ui/controls';
import { Icon } from '../ui/icon';
import {
  type BoardController,
  considered,
  isComputersTurn,
  isPersonsTurn,
  type Notice,
  plyShown,
  type State,
  shown,
  warningsShown,
} from './state';

// A hint in words, as far as it has been given away.

/** Nothing once the move has been shown and put down again, or while another is previewed. */
export function hintText(words: Words, state: State): string | undefined {
  const { hint, armed, game } = state;
  const { play } = words;
  if (armed?.hint) {
    const move = play.hinted(moveName(words, game.board, armed.move));
    return hint ? `${move} ${play.hintProof[hint.clues.proof ?? 'guess']}` : move;
  }
  if (armed || !hint || hint.told === 'move' || !isPersonsTurn(state)) return undefined;
  const { text, proved } = hint.clues[hint.told];
  const isGuess = hint.told === 'where' && !proved;
  return isGuess ? `${words.said(text)} ${play.hintProof.guess}` : words.said(text);
}

// Whose turn it is, and what just happened.

export function title(words: Words, state: State): string {
  const { game, viewing } = state;
  const player = game.now.to_move;
  const name = moverName(words, game.seats, player);
  if (viewing !== null) return words.play.viewing(viewing, game.steps.length);
  if (game.outcome) return headline(words, game.seats, game.outcome);
  if (isComputersTurn(game)) return words.play.thinking(name);
  return isYou(game.seats, player) && !game.seats[player - 1]?.left
    ? words.play.yourTurn
    : words.play.turnOf(name);
}

function advice({ play: { how } }: Words, { game }: State): string {
  if (game.board.family === 'cage') {
    return game.options.some((option) => option.piece && option.step) ? how.drop : how.noCubes;
  }
  if (game.board.turning) return how.turn;
  return game.board.gravity ? how.peg : how.place;
}

/** The hint or the preview that the player is in the middle of, if any. */
export function pendingText(words: Words, state: State, hinting: boolean): string | undefined {
  const hint = hintText(words, state);
  if (hint) return hint;
  if (state.armed) return `${capital(moveName(words, state.game.board, state.armed.move))}.`;
  return hinting ? words.play.hinting : undefined;
}

/** Until everyone has moved once, how to. After that, what the last player did matters more. */
export function commentary(words: Words, state: State): string | undefined {
  const { board, seats, steps, options } = state.game;
  const { last } = shown(state);
  // A departure is told until everyone has had a turn in which to read it.
  const gone = state.viewing === null ? departures(words, seats, steps.length - seats.length) : [];
  if (gone.length > 0) return gone.join(' ');
  const needed = steps.length < seats.length || advice(words, state) === words.play.how.noCubes;
  if (isPersonsTurn(state) && options.length > 0 && needed) return advice(words, state);
  if (!last) return undefined;
  const mover = moverName(words, seats, last.player, plyShown(state) - 1);
  return words.say.by(mover, moveName(words, board, last.move));
}

// A heading and a sentence over a board, with a button for a previewed move or a broken rule.

export type Detail = Notice & { readonly warn?: boolean };

/** What comes before anything else: why a move is not allowed, a failure, a threat, or the ending. */
export function urgentDetail(words: Words, state: State): Detail | undefined {
  const { outcome } = shown(state);
  const option = considered(state);
  if (option?.refusal && !option.piece) {
    const { reason: text, ours, rule } = option.refusal;
    return { text, ours, rule, warn: true };
  }
  // Why one move was refused would read as a verdict on the twist or flip now previewed.
  const outdated = state.notice?.rule && option?.step && !option.piece;
  if (state.notice && !outdated) return { ...state.notice, warn: true };
  const [warning] = warningsShown(state);
  if (warning && !state.armed) return { text: warning.text, warn: true };
  if (!outcome) return undefined;
  return { text: explanation(words, state.game, outcome), ours: outcome.ours };
}

interface StatusLineProps {
  readonly controller: BoardController;
  readonly title: ComponentChildren;
  readonly detail: Detail;
  readonly busy?: boolean;
}

export function StatusLine({ controller, title, detail, busy = false }: StatusLineProps) {
  const words = useWords();
  const { state } = controller;
  const { armed } = state;
  const { text, ours, rule, warn } = detail;
  return (
    <div class={`status ${shown(state).outcome ? 'ended' : ''}`}>
      <div>
        <h2>
          {typeof title === 'string' ? <FittedText text={title} seats={state.game.seats} /> : title}
          {busy && (
            <span class="dots" aria-hidden="true">
              <i />
              <i />
              <i />
            </span>
          )}
          {ours && <OurRuling />}
        </h2>
        <p class={warn ? 'warn' : 'soft'}>{text}</p>
      </div>
      {rule && state.notice && (
        <a
          class="button square"
          href={href({ page: 'rules', game: state.game.board.game, rule })}
          aria-label={words.play.readRule}
          title={words.play.readRule}
        >
          <Icon name="book" />
        </a>
      )}
      {armed && (
        <Button
          kind="primary"
          onClick={() => controller.onBoard({ kind: 'play', move: armed.move })}
        >
          {words.play.confirm}
        </Button>
      )}
    </div>
  );
}

// Tells a screen reader what a sighted player sees happen.

const KEPT = 6;

function ending(words: Words, game: Game): string[] {
  const { outcome, board } = game;
  if (!outcome) return [];
  const lines = outcome.lines.map((line) =>
    words.say.line(line.map((cell) => cellName(words, board, cell)).join('; ')),
  );
  return [
    headline(words, game.seats, outcome).replace(/[^!]$/, '$&.'),
    explanation(words, game, outcome),
    ...lines,
    outcome.ours ? words.ourRulingMeans : '',
  ];
}

/** In a room, a person can leave with no change to the position. */
function comingsAndGoings(words: Words, before: Game, now: Game): string[] {
  if (now.outcome || before.outcome) return [];
  const told = departures(words, before.seats);
  const back = now.seats.flatMap((seat, index) =>
    before.seats[index]?.left && !seat.left ? [playerName(words, now.seats, index + 1)] : [],
  );
  const gone = departures(words, now.seats).filter((story) => !told.includes(story));
  return [...gone, ...back.map(words.left.back)];
}

/** What there is to say about the change from one state to the next. */
export function announcement(words: Words, before: State, now: State): string {
  const { game, notice, armed } = now;
  const said = comingsAndGoings(words, before.game, game);
  if (game.revision !== before.game.revision) {
    const { steps, outcome } = before.game;
    const gone = steps.findIndex((step, ply) => step !== game.steps[ply]);
    const sameGame = game.start.position === before.game.start.position;
    if (sameGame && (gone >= 0 || (outcome && !game.outcome))) said.push(words.say.takenBack);
    const added = game.steps.slice(gone < 0 ? steps.length : gone).slice(-KEPT);
    said.push(...added.map((step) => stepStory(words, game, step)), ...ending(words, game));
    if (isPersonsTurn(now)) {
      const { seats, now: position } = game;
      const name = playerName(words, seats, position.to_move);
      said.push(
        `${isYou(seats, position.to_move) ? words.play.yourTurn : words.play.turnOf(name)}.`,
      );
    }
  } else if (now.viewing !== before.viewing) {
    const { last } = shown(now);
    said.push(`${words.play.viewing(plyShown(now), game.steps.length)}.`);
    if (last) said.push(stepStory(words, game, last));
  }
  if (now.warnings !== before.warnings) said.push(...warningsShown(now).map(({ text }) => text));
  if (notice && notice !== before.notice) {
    said.push(notice.text, notice.ours ? words.ourRulingMeans : '');
  }
  if (armed && armed !== before.armed) {
    said.push(hintText(words, now) ?? words.say.armed(moveName(words, game.board, armed.move)));
  } else if (now.hint && now.hint !== before.hint) {
    const cells = now.hint.told === 'where' ? now.hint.clues.where.cells : [];
    const marked = cells.map((cell) => cellName(words, game.board, cell)).join('; ');
    said.push(hintText(words, now) ?? '', marked && words.play.hintMarks(marked));
  }
  return said.filter(Boolean).join(' ');
}

export function Announcer({ state }: { state: State }) {
  const words = useWords();
  const before = useRef(state);
  const [log, setLog] = useState<{ id: number; text: string }[]>([]);
  useEffect(() => {
    const text = announcement(words, before.current, state);
    before.current = state;
    if (text) setLog((old) => [...old.slice(-KEPT), { id: (old.at(-1)?.id ?? 0) + 1, text }]);
  }, [state]);
  return (
    <div class="hidden" role="log" aria-live="polite">
      {log.map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  );
}
