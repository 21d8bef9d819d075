/** The toy in 3D and flat. A tap on any cell, in either, is handed on. */
import { useMemo, useState } from 'preact/hooks';
import type { Board, Option } from '../api/types';
import type { BoardIntent, Picture } from '../board/view';
import { FlatBoard, flatKind } from '../flat/board';
import { SIDES } from '../flat/sides';
import { Stage } from '../game/stage';
import { usePreferences } from '../preferences';
import type { Finding } from './api';
import { Strip } from './strip';
import type { Work } from './work';

interface Props {
  readonly work: Work;
  readonly findings: readonly Finding[] | undefined;
  readonly onTap: (cell: number) => void;
}

/** The board with the pieces that are nobody's, which have to be drawn too. */
function withStrays({ board, stock }: Work): Board {
  const pieces = stock.map(({ key, colour, player }, n) => ({ key, colour, player: player ?? -n }));
  return { ...board, pieces };
}

/** A flat board offers moves, so each cell is offered as a move named by its number. */
function everyCell(cells: string): Option[] {
  return [...cells].map((_, cell) => {
    const move = { move: String(cell), kind: 'place' } as const;
    const effect = { landing: cell, quarter_turns: [], paths: [], left: null, outcome: null };
    const step = { ...move, ...effect, player: 1, cells };
    return { ...move, target: cell, piece: null, step, refusal: null };
  });
}

export function EditorBoards({ work, findings, onTap }: Props) {
  const { dark, reducedMotion } = usePreferences();
  const [solid, setSolid] = useState(true);
  const [pointed, setPointed] = useState<number | null>(null);
  const [side, setSide] = useState(0);
  const board = useMemo(() => withStrays(work), [work.board]);
  const cage = board.family === 'cage';
  const { cells } = work.draft;

  const picture = useMemo<Picture>(
    () => ({
      cells,
      last: null,
      options: [],
      preview: null,
      pointed,
      lines: [],
      highlights: findings?.map(({ cells: marked, verdict }) => ({
        cells: marked,
        kind: verdict === 'impossible' ? 'threat' : 'hint',
      })),
      toward: cage ? SIDES[side]?.[1] : undefined,
      dark,
      reducedMotion,
    }),
    [cells, pointed, findings, side, dark, reducedMotion],
  );

  function onIntent(intent: BoardIntent) {
    if (intent.kind !== 'point') onTap(Number(intent.move));
    else if (!intent.tapped) setPointed(intent.cell);
    else if (intent.cell !== null) onTap(intent.cell);
  }

  const flat = {
    board: { ...board, gravity: false, turning: false },
    picture: { ...picture, options: everyCell(cells) },
    onIntent,
  };
  return (
    <div class={`boards ${cage ? 'unrolled' : flatKind(flat.board)} ${solid ? '' : 'flat-only'}`}>
      {solid && (
        <Stage
          board={board}
          picture={picture}
          events={{ intent: onIntent, animating() {}, lost: () => setSolid(false) }}
        />
      )}
      <FlatBoard {...flat}>
        {cage ? <Strip {...flat} side={side} onSide={setSide} /> : undefined}
      </FlatBoard>
    </div>
  );
}
