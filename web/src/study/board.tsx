/** What shows a study. Each part takes its place in the grid of `.game main`. */
import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Step } from '../api/types';
import type { Picture } from '../board/view';
import { Announcer } from '../game/announcer';
import { Boards } from '../game/boards';
import { CageControls } from '../game/cage-controls';
import { picture } from '../game/state';
import { pressing, StatusLine } from '../game/status-line';
import { capital, headline, moveName, playerName } from '../i18n/describe';
import { usePreferences, useWords } from '../preferences';
import type { Study } from './use-study';

interface BoardProps extends Pick<Picture, 'badges' | 'highlights'> {
  readonly study: Study;
  /** A move to show as not yet played, while the user points at no other. */
  readonly preview?: Step | null;
  /** False leaves out the cage's colours, twists and flip. */
  readonly controls?: boolean;
}

/** The board in 3D and flat, the cage's controls, and each move in words for a screen reader. */
export function StudyBoard({ study, badges, highlights, preview, controls = true }: BoardProps) {
  const { dark, reducedMotion } = usePreferences();
  const { state, onBoard, setAnimating } = study;
  const { board } = state.game;
  const drawn = useMemo(() => {
    const plain = picture(state, { dark, reducedMotion });
    return { ...plain, badges, highlights, preview: plain.preview ?? preview ?? null };
  }, [state, dark, reducedMotion, badges, highlights, preview]);
  return (
    <>
      <Boards
        key={JSON.stringify(board)}
        board={board}
        picture={drawn}
        onIntent={onBoard}
        onAnimating={setAnimating}
      />
      {controls && board.family === 'cage' && <CageControls table={study} picture={drawn} />}
      <Announcer state={state} />
    </>
  );
}

interface StatusProps {
  readonly study: Study;
  /** By default, whose turn it is or how the game ended. */
  readonly title?: ComponentChildren;
  /** It gives way to a refusal, a failure, the reason for an ending, and a previewed move. */
  readonly text?: string;
  readonly busy?: boolean;
}

export function StudyStatus({ study, title, text = '', busy }: StatusProps) {
  const words = useWords();
  const { state, problem } = study;
  const { board, seats, now, outcome } = state.game;
  const usual = outcome
    ? headline(words, seats, outcome)
    : words.play.turnOf(playerName(words, seats, now.to_move));
  const armed = state.armed && `${capital(moveName(words, board, state.armed.move))}.`;
  const detail = problem ? { text: problem, warn: true } : pressing(words, state);
  return (
    <StatusLine
      table={study}
      title={title ?? usual}
      detail={detail ?? { text: armed ?? text }}
      busy={busy}
    />
  );
}
