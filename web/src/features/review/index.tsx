/** The review of a game: who stood better, the move that threw it away, and why. */

import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { api } from '../../api/client';
import { sourceOf } from '../../api/game';
import type { Source } from '../../api/types';
import { explain } from '../../app/loading';
import { useWords } from '../../app/preferences';
import { go, href, type RouteProps } from '../../app/routes';
import { useVisitState } from '../../app/storage';
import { MoveList, Players, Stepper } from '../../board/panels';
import { type Intent, update } from '../../board/state';
import type { Highlight } from '../../board/view';
import { useViewer, type Viewer, ViewerBoard } from '../../board/viewer';
import { gameTitle } from '../../i18n/describe';
import { Button } from '../../ui/controls';
import { Icon } from '../../ui/icon';
import { LoadingScreen, TopBar } from '../../ui/page';
import { usualOpponent } from '../../ui/setup/plan';
import { KeepMistakes } from './mistakes';
import { Chart, MoveVerdict, Summary } from './panels';
import {
  keyPly,
  moveAt,
  type ReviewController,
  retriedPly,
  retrySeats,
  SIGNS,
  useReview,
} from './review';
import { useReviewWords } from './words';
import './review.css';

/** What the board shows of a move: itself, the answer that punishes it, or the better move. */
type View = 'played' | 'reply' | 'better';

interface ReviewViewProps {
  readonly viewer: Viewer;
  readonly reviewing: ReviewController;
  /** It has who played, if the address says. */
  readonly source: Source;
  readonly saved?: string;
}

function ReviewView({ viewer, reviewing, source, saved }: ReviewViewProps) {
  const { seats } = source;
  const [words, own] = [useWords(), useReviewWords()];
  const { game } = viewer.state;
  const { review } = reviewing;
  // Until the user chooses a move, the page follows the search for the turning point.
  const [chosen, choose] = useVisitState<{ ply: number; view: View } | null>(
    'reviewed',
    () => null,
  );
  const [problem, setProblem] = useState<string>();
  const opening = useRef(false);
  const ply = chosen?.ply ?? keyPly(review) ?? game.steps.length;
  const move = moveAt(review, ply);
  const preview = (chosen && chosen.view !== 'played' && move?.[chosen.view]) || null;
  const view = preview && chosen ? chosen.view : 'played';
  const before = Math.max(ply - 1, 0);
  const onBoard = view === 'better' ? before : ply;
  useLayoutEffect(() => viewer.dispatch({ kind: 'view', ply: onBoard }), [onBoard]);

  const select = (to: number) =>
    choose({ ply: Math.min(Math.max(to, 0), game.steps.length), view: 'played' });
  const listed = {
    state: update(viewer.state, { kind: 'view', ply }),
    dispatch: (intent: Intent) => void (intent.kind === 'view' && select(intent.ply)),
  };
  // Each report brings new objects, and the board is drawn again only if they differ.
  const cells = view === 'better' ? [] : (move?.cells ?? []);
  const highlights = useMemo<Highlight[]>(() => [{ cells, kind: 'threat' }], [cells.join()]);
  const previewed = useMemo(() => preview, [onBoard, preview?.move]);

  const retried = retriedPly(game, review, ply);
  async function retry() {
    const mover = retried && game.steps[retried - 1]?.player;
    if (opening.current || !mover) return;
    opening.current = true;
    const players = retrySeats(seats, game.seats.length, mover, usualOpponent());
    await api.create(sourceOf(game, retried - 1), players).then(
      ({ id }) => go({ page: 'game', id: id ?? '' }),
      (failure) => setProblem(explain(failure, words)),
    );
    opening.current = false;
  }

  const toggle = (to: 'reply' | 'better') => (
    <Button
      pressed={view === to}
      off={!move?.[to]}
      onClick={() => choose({ ply, view: view === to ? 'played' : to })}
    >
      {own.show[to]}
    </Button>
  );

  function mark(at: number) {
    const verdict = moveAt(review, at)?.verdict;
    if (!verdict || verdict === 'skipped' || !SIGNS[verdict]) return null;
    return (
      <b class={`sign ${verdict}`} role="img" aria-label={own.verdicts[verdict]}>
        {SIGNS[verdict]}
      </b>
    );
  }

  return (
    <div class="game review listing">
      <TopBar title={own.title(gameTitle(words, game.board.preset))} />
      <main>
        <Players state={viewer.state} />
        <Summary reviewing={reviewing} problem={problem} onSelect={select} />
        <ViewerBoard viewer={viewer} highlights={highlights} preview={previewed} controls={false} />
        <Chart game={game} review={review} ply={ply} onSelect={select} />
        <MoveVerdict game={game} review={review} ply={ply} />
        <div class="choices">
          {toggle('reply')}
          {toggle('better')}
          <Button kind="primary" off={!retried} onClick={retry}>
            {retried && retried < ply ? own.retryMove(retried) : own.retry}
          </Button>
          <a
            class="button square"
            href={href({ page: 'analyse', source: { ...sourceOf(game, onBoard), seats }, saved })}
            aria-label={own.analyse}
            title={own.analyse}
          >
            <Icon name="analyse" />
          </a>
          {review && reviewing.done && <KeepMistakes {...{ source, game, review, saved }} />}
        </div>
        <section class="history" aria-label={words.play.moves}>
          <MoveList controller={listed} open mark={mark} />
          <Stepper controller={listed} />
        </section>
      </main>
    </div>
  );
}

export default function ReviewScreen({ route: { source, saved } }: RouteProps<'review'>) {
  const viewer = useViewer(source);
  const reviewing = useReview(source);
  if (viewer.state)
    return <ReviewView viewer={viewer} reviewing={reviewing} source={source} saved={saved} />;
  const reload = () => {
    viewer.reload();
    reviewing.reload();
  };
  return <LoadingScreen problem={viewer.problem} reload={reload} />;
}
