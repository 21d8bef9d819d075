/** A button that stands for a move. Pointer, touch and keyboard all give the same intents. */
import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import type { Board, Option } from '../api/types';
import type { BoardIntent, Picture } from '../board/view';
import { capital, moveName } from '../i18n/describe';
import { useWords } from '../preferences';
import { BadgeMark } from './badge';

export interface FlatProps {
  readonly board: Board;
  readonly picture: Picture;
  readonly onIntent: (intent: BoardIntent) => void;
}

/** The attributes of a button for `option`, which is missing while nobody here may move. */
export function useTarget(
  onIntent: FlatProps['onIntent'],
  option: Option | undefined,
  cell: number | null,
) {
  const touch = useRef(false);
  const point = () => onIntent({ kind: 'point', cell, move: option?.move ?? null });
  const leave = () => onIntent({ kind: 'point', cell: null, move: null });
  return {
    'aria-disabled': !option?.step,
    onPointerEnter: point,
    onPointerLeave: leave,
    onPointerDown(event: PointerEvent) {
      touch.current = event.pointerType !== 'mouse';
    },
    onFocus(event: FocusEvent) {
      if ((event.target as Element).matches(':focus-visible')) point();
    },
    onBlur({ relatedTarget: next }: FocusEvent) {
      // A press on another button: removing its preview from under the mouse would lose the click.
      if (!(next instanceof Element && next.matches('button:hover'))) leave();
    },
    onClick(event: MouseEvent) {
      const byFinger = touch.current && event.detail > 0;
      if (option) onIntent({ kind: 'choose', move: option.move, touch: byFinger });
    },
  };
}

interface Props extends FlatProps {
  readonly move: string;
  readonly kind?: string;
  readonly children: ComponentChildren;
}

/** A twist, flip or turn. A barred one is dimmed, and says why. */
export function MoveButton({ board, picture, onIntent, move, kind = 'arrow', children }: Props) {
  const words = useWords();
  const option = picture.options.find((each) => each.move === move);
  const name = capital(moveName(words, board, move));
  const previewed = picture.preview?.move === move;
  const badge = picture.badges?.find(({ step }) => step.move === move);
  return (
    <button
      type="button"
      class={`${kind} ${option?.refusal ? 'barred' : ''} ${previewed ? 'previewed' : ''}`}
      data-move={move}
      aria-label={name}
      aria-description={option?.refusal?.reason ?? badge?.label}
      title={option?.refusal?.reason ?? name}
      {...useTarget(onIntent, option, null)}
    >
      {children}
      {badge && <BadgeMark badge={badge} />}
    </button>
  );
}
