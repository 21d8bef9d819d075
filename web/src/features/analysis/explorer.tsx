/** The opening explorer: each distinct move, what it is worth, and how one's own games went. */

import { useEffect, useMemo, useState } from 'preact/hooks';
import { call } from '../../api/client';
import type { Game, Schemas } from '../../api/types';
import { useLoaded } from '../../app/loading';
import { useWords } from '../../app/preferences';
import { href, type RouteProps } from '../../app/routes';
import { replaceAddress } from '../../app/storage';
import { Players } from '../../board/panels';
import { badgeClass } from '../../board/view';
import { useViewer, type Viewer, ViewerBoard, ViewerStatus } from '../../board/viewer';
import { capital, gameTitle, moveName } from '../../i18n/describe';
import { Button, ErrorMessage, LinkButton } from '../../ui/controls';
import { LoadingScreen, TopBar } from '../../ui/page';
import { useExplorerWords } from './explorer-words';
import { Legend, Progress } from './findings';
import { gamesIn, type Results, type Row, rowsOf } from './openings';
import { badgesOf, markOf, meaningOf, useAnalysis, verdictOf } from './search';
import { MoveChip, MoveSign, moveAlong } from './variations';
import { useAnalysisWords } from './words';
import './analysis.css';
import './explorer.css';

const GAMES = ['cage', 'qubic', 'score-four'];

interface Line {
  readonly game: string;
  readonly moves: readonly string[];
}

function ResultBar({ label, results }: { label: string; results: Results }) {
  const { letters } = useAnalysisWords();
  const parts = [
    ['won', letters.win, results.wins],
    ['drawn', letters.draw, results.draws],
    ['lost', letters.loss, results.losses],
  ] as const;
  if (gamesIn(results) === 0) return null;
  return (
    <span class="results">
      <span class="soft">{label}</span>
      <span class="bar">
        {parts.map(
          ([kind, letter, games]) =>
            games > 0 && (
              <span key={kind} class={kind} style={{ flexGrow: games }}>
                {games} {letter}
              </span>
            ),
        )}
      </span>
    </span>
  );
}

interface MovesProps {
  readonly game: Game;
  readonly rows: readonly Row[];
  readonly onPoint: (move: string | null) => void;
  readonly onPlay: (move: string) => void;
}

function Moves({ game, rows, onPoint, onPlay }: MovesProps) {
  const [words, values, own] = [useWords(), useAnalysisWords(), useExplorerWords()];
  return (
    <ol class="ranking" aria-label={own.moves} onKeyDown={moveAlong}>
      {rows.map(({ move, alike, played, faced, value }, rank) => {
        const mark = value ? markOf(values, value) : ({ kind: 'estimate', text: '…' } as const);
        const name = capital(moveName(words, game.board, move));
        const said = [
          words.say.holds(name, value ? meaningOf(values, value) : values.searching),
          alike.length > 0 && own.alike(alike.length),
          gamesIn(played) > 0 && words.say.holds(own.played, own.results(played)),
          gamesIn(faced) > 0 && words.say.holds(own.faced, own.results(faced)),
        ];
        const label = said.filter(Boolean).join('. ');
        // Rows are kept by rank, so that the focus stays in the list when a move is played.
        return (
          <li key={rank}>
            <button
              type="button"
              tabIndex={rank === 0 ? 0 : -1}
              aria-label={label}
              title={label}
              data-ranked={move}
              onPointerMove={(event) => event.pointerType === 'mouse' && onPoint(move)}
              onPointerLeave={() => onPoint(null)}
              onFocus={(event) => event.currentTarget.matches(':focus-visible') && onPoint(move)}
              onBlur={() => onPoint(null)}
              onClick={() => onPlay(move)}
            >
              <span class={badgeClass(mark)}>{mark.text}</span>
              <MoveSign game={game} move={move} ply={game.steps.length + 1} />
              <span class="words">{name}</span>
              {alike.length > 0 && <span class="tag">×{alike.length + 1}</span>}
              <ResultBar label={own.played} results={played} />
              <ResultBar label={own.faced} results={faced} />
            </button>
          </li>
        );
      })}
    </ol>
  );
}

interface ExplorerProps {
  readonly viewer: Viewer;
  readonly line: Line;
  readonly go: (moves: readonly string[]) => void;
}

function Explorer({ viewer, line, go }: ExplorerProps) {
  const [words, values, own] = [useWords(), useAnalysisWords(), useExplorerWords()];
  const { game } = viewer.state;
  const { moves } = line;
  const key = moves.join(' ');
  const [pointed, point] = useState<string | null>(null);
  useEffect(() => point(null), [key]);
  const ask = () => call<Schemas['OpeningView']>('POST', 'openings', line);
  const loaded = useLoaded(async () => ({ key, ...(await ask()) }), key);
  const opening = loaded.value;
  const current = viewer.current && opening?.key === key;

  const open = viewer.current && !game.outcome;
  const search = useAnalysis(line, { values: open, threats: false });
  const analysis = open ? search.analysis : undefined;
  const badges = useMemo(
    () => analysis && badgesOf(words, values, game, analysis),
    [words, values, game, analysis],
  );
  const verdict = analysis && verdictOf(words, values, game, analysis);
  const waiting = search.compiling ? values.compiling : values.searching;
  const text = search.problem ?? verdict?.text ?? waiting;
  const preview = current ? game.options.find(({ move }) => move === pointed)?.step : undefined;

  return (
    <div class="game analysis explorer">
      <TopBar title={own.title} />
      <main>
        <Players state={viewer.state} />
        <ViewerStatus viewer={viewer} text={text} busy={search.searching} />
        <ViewerBoard viewer={viewer} badges={badges} preview={preview} />
        <div class="panel">
          <nav class="games" aria-label={values.otherGame}>
            {GAMES.map((name) => (
              <a
                key={name}
                href={href({ page: 'openings', source: { game: name } })}
                aria-current={name === line.game ? 'page' : undefined}
              >
                {gameTitle(words, name)}
              </a>
            ))}
          </nav>
          <section class="findings" aria-label={own.moves} aria-busy={!current}>
            {moves.length > 0 && (
              <fieldset class="chips" aria-label={own.line} onKeyDown={moveAlong}>
                {moves.map((move, ply) => (
                  <MoveChip
                    key={ply}
                    {...{ game, move, ply: ply + 1 }}
                    numbered
                    current={ply + 1 === moves.length}
                    stop={ply + 1 === moves.length}
                    onClick={() => go(moves.slice(0, ply + 1))}
                  />
                ))}
              </fieldset>
            )}
            <ErrorMessage>{loaded.problem}</ErrorMessage>
            {loaded.problem && <Button onClick={loaded.reload}>{words.retry}</Button>}
            {opening && !game.outcome && (
              <>
                <div class="progress">
                  <strong>{own.games(opening.games)}</strong>
                  <Progress search={search} />
                </div>
                <Moves
                  game={game}
                  rows={rowsOf(opening.moves, current ? analysis : undefined)}
                  onPoint={point}
                  onPlay={(move) => current && go([...moves, move])}
                />
                <p class="soft note">{own.note}</p>
                <Legend />
              </>
            )}
          </section>
        </div>
        <div class="toolbar">
          <Button kind="quiet" icon="first" off={moves.length === 0} onClick={() => go([])}>
            {own.start}
          </Button>
          <Button
            kind="quiet"
            icon="back"
            off={moves.length === 0}
            onClick={() => go(moves.slice(0, -1))}
          >
            {own.back}
          </Button>
          <LinkButton kind="quiet" icon="analyse" to={{ page: 'analyse', source: line }}>
            <span>{own.analyse}</span>
          </LinkButton>
          {!game.outcome && (
            <LinkButton kind="quiet" icon="next" to={{ page: 'new', source: line }}>
              <span>{own.play}</span>
            </LinkButton>
          )}
        </div>
        <p class="hidden" role="status">
          {(verdict?.proved || !search.searching) && open && text}
        </p>
      </main>
    </div>
  );
}

export default function ExplorerScreen({ route: { source } }: RouteProps<'openings'>) {
  const game = GAMES.includes(source.game) ? source.game : 'cage';
  const [moves, setMoves] = useState((game === source.game && source.moves) || []);
  const line = { game, moves };
  const go = (to: readonly string[]) => {
    setMoves(to);
    replaceAddress({ page: 'openings', source: { game, moves: to } });
  };
  const viewer = useViewer(line, { onMove: ({ move }) => go([...moves, move]) });
  if (!viewer.state) return <LoadingScreen {...viewer} />;
  return <Explorer viewer={viewer} line={line} go={go} />;
}
