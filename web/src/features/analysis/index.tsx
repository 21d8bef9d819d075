/** The analysis board: any position, with the value of each move, and a tree of moves tried. */

import { useMemo, useState } from 'preact/hooks';
import { ApiError } from '../../api/client';
import type { Game } from '../../api/types';
import { Ask, AskButton } from '../../app/lazy';
import { useLoaded } from '../../app/loading';
import { useWords } from '../../app/preferences';
import { href, type Route, type RouteProps } from '../../app/routes';
import { recall, remember, useVisitState } from '../../app/storage';
import { Players } from '../../board/panels';
import { useViewer, type Viewer, ViewerBoard, ViewerStatus } from '../../board/viewer';
import { gameTitle, moveName } from '../../i18n/describe';
import { Button, Checkbox, Choice, Dialog, LinkButton } from '../../ui/controls';
import { PRESETS } from '../../ui/drawing';
import type { IconName } from '../../ui/icon';
import { LoadingScreen, TopBar } from '../../ui/page';
import { Pictures } from '../../ui/pictures';
import { PLAYER_COUNTS } from '../../ui/setup/plan';
import { ShareLink } from '../../ui/share';
import { analysisApi, type Notes } from './api';
import { BestLine, Legend, Progress, Ranking, Threats } from './findings';
import { badgesOf, useAnalysis, verdictOf } from './search';
import { type TreeCursor, useTree } from './tree';
import { Steps, Variations } from './variations';
import { useAnalysisWords } from './words';
import './analysis.css';

/** A switch that is on until the user turns it off, and then stays so. */
function useSwitch(name: string) {
  const [on, setOn] = useState(() => recall(name) !== 'off');
  const toggle = () => {
    remember(name, on ? 'off' : 'on');
    setOn(!on);
  };
  return [on, toggle] as const;
}

function AnalysisView({ viewer, cursor }: { viewer: Viewer; cursor: TreeCursor }) {
  const [words, own] = [useWords(), useAnalysisWords()];
  const { game } = viewer.state;
  const [valuing, toggleValues] = useSwitch('values');
  const [warning, toggleThreats] = useSwitch('threats');
  const [asking, setAsking] = useVisitState('asking', () => false);
  const [dialog, setDialog] = useState<'game' | 'more' | null>(null);
  const [rank, setRank] = useState<number | null>(null);

  const open = viewer.current && !game.outcome;
  const search = useAnalysis(cursor.source, { values: open && valuing, threats: open && warning });
  const analysis = open && valuing ? search.analysis : undefined;
  const threats = open && warning ? search.threats : undefined;
  const badges = useMemo(
    () => analysis && badgesOf(words, own, game, analysis),
    [words, own, game, analysis],
  );
  const highlights = useMemo(
    () => threats?.map(({ cells }) => ({ cells, kind: 'threat' as const })),
    [threats],
  );

  const best = analysis?.moves[0]?.move;
  const verdict = analysis && verdictOf(words, own, game, analysis);
  const listed = badges?.[rank ?? -1];
  const pointed = badges?.find(({ step }) => step.move === viewer.state.pointed.move) ?? listed;
  const waiting = search.compiling ? own.compiling : own.searching;
  const text = search.problem ?? (valuing ? (verdict?.text ?? waiting) : own.off);
  // Estimates change too often to be read out, so they wait for the end of the search.
  const settled = best && (verdict?.proved || !search.searching);
  const close = () => setDialog(null);

  return (
    <div class={`game analysis ${asking ? 'asking' : ''}`}>
      <TopBar title={own.title(gameTitle(words, game.board.preset))} />
      <main>
        <Players state={viewer.state} />
        <ViewerStatus
          viewer={viewer}
          text={pointed ? `${pointed.label}.` : text}
          busy={search.searching}
        />
        <ViewerBoard
          viewer={viewer}
          badges={badges}
          highlights={highlights}
          preview={listed?.step}
        />
        <div class="panel">
          <section class="findings" aria-label={own.values} aria-busy={search.searching}>
            <div class="progress">
              <Checkbox label={own.values} checked={valuing} onChange={toggleValues} />
              {valuing && open && <Progress search={search} />}
            </div>
            {threats && <Threats game={game} threats={threats} />}
            {valuing && !game.outcome && (
              <>
                <BestLine game={game} analysis={analysis} cursor={cursor} />
                <Ranking game={game} analysis={analysis} onPoint={setRank} onPlay={cursor.play} />
                {game.seats.length > 2 && <p class="soft note">{own.together}</p>}
                {analysis?.repeated && <p class="warn note">{own.repeated}</p>}
                <Legend />
              </>
            )}
          </section>
          <Variations game={game} cursor={cursor} />
        </div>
        <div class="toolbar">
          <Steps cursor={cursor} best={best} />
          <Button kind="quiet" icon="threat" pressed={warning} onClick={toggleThreats}>
            {own.threats}
          </Button>
          <AskButton open={asking} onToggle={() => setAsking(!asking)} />
          <Button kind="quiet" icon="cube" onClick={() => setDialog('game')}>
            {own.otherGame}
          </Button>
          <Button kind="quiet" icon="more" onClick={() => setDialog('more')}>
            {words.play.more}
          </Button>
        </div>
        {asking && (
          <Ask
            subject={cursor.source}
            over={Boolean(game.outcome)}
            onClose={() => setAsking(false)}
          />
        )}
        {dialog === 'game' && <OtherGame game={game} onClose={close} />}
        {dialog === 'more' && <More game={game} cursor={cursor} onClose={close} />}
        <p class="hidden" role="status">
          {search.problem ??
            (settled && `${text} ${own.bestMove(moveName(words, game.board, best))}`)}
        </p>
      </main>
    </div>
  );
}

// Where to go from an analysis: another game, a real one, the editor, or a friend.

interface OtherGameProps {
  readonly game: Game;
  readonly onClose: () => void;
}

function OtherGame({ game, onClose }: OtherGameProps) {
  const [words, own] = [useWords(), useAnalysisWords()];
  const [players, setPlayers] = useState(game.seats.length);
  const named = (preset: string) => (players === 2 ? preset : `${preset}:players=${players}`);
  return (
    <Dialog title={own.chooseGame} onClose={onClose}>
      <Choice
        kind="spread"
        label={words.setup.players}
        value={String(players)}
        choices={PLAYER_COUNTS.map((n) => [String(n), String(n)])}
        onChange={(n) => setPlayers(Number(n))}
      />
      <div class="presets">
        {PRESETS.map((preset) => (
          <a
            key={preset}
            class="button"
            href={href({ page: 'analyse', source: { game: named(preset) } })}
            onClick={onClose}
          >
            {gameTitle(words, preset)}
          </a>
        ))}
      </div>
    </Dialog>
  );
}

function More({ game, cursor, onClose }: OtherGameProps & { cursor: TreeCursor }) {
  const [words, own] = [useWords(), useAnalysisWords()];
  const { source, sideLine } = cursor;
  const [drawing, setDrawing] = useState(false);
  const moved = source.moves.length > 0;
  const ways: [IconName, string, Route | false][] = [
    ['next', words.play.playOn, !game.outcome && { page: 'new', source }],
    ['edit', words.play.edit, { page: 'edit', source }],
    ['chart', words.play.review, moved && { page: 'review', source, saved: cursor.notes.saved }],
    ['book', words.rules, { page: 'rules', game: game.board.game }],
  ];
  const action = (icon: IconName, name: string, act: () => void) => (
    <Button
      kind="quiet"
      icon={icon}
      onClick={() => {
        act();
        onClose();
      }}
    >
      {name}
    </Button>
  );
  if (drawing) {
    return (
      <Dialog key="picture" title={words.play.picture} onClose={onClose}>
        <Pictures position={source} game={{ ...source, moves: cursor.ahead }} />
      </Dialog>
    );
  }
  return (
    <Dialog title={words.play.more} onClose={onClose}>
      <div class="menu">
        {ways.map(
          ([icon, name, route]) =>
            route && (
              <LinkButton key={icon} kind="quiet" icon={icon} to={route}>
                {name}
              </LinkButton>
            ),
        )}
        <Button kind="quiet" icon="picture" onClick={() => setDrawing(true)}>
          {words.play.picture}
        </Button>
        {sideLine?.promote && action('list', own.promote, sideLine.promote)}
        {cursor.prune && action('bin', own.prune, cursor.prune)}
      </div>
      <ShareLink label={own.link} route={cursor.here} />
    </Dialog>
  );
}

function AnalysisBoard({ route, opened }: RouteProps<'analyse'> & { opened?: Notes }) {
  const cursor = useTree(route, opened);
  const viewer = useViewer(cursor.source, { onMove: ({ move }) => cursor.play(move) });
  return viewer.state ? (
    <AnalysisView viewer={viewer} cursor={cursor} />
  ) : (
    <LoadingScreen {...viewer} />
  );
}

/** Where the game is not among the visitor's, as in a friend's browser, the address is enough. */
const openNotes = (id: string) =>
  analysisApi.notes(id).catch((failure) => {
    if (failure instanceof ApiError && failure.status === 404) return null;
    throw failure;
  });

function SavedAnalysis({ route, id }: RouteProps<'analyse'> & { id: string }) {
  const { value, problem, reload } = useLoaded(() => openNotes(id));
  if (value === undefined) return <LoadingScreen problem={problem} reload={reload} />;
  return <AnalysisBoard route={route} opened={value ?? undefined} />;
}

export default function AnalysisScreen({ route }: RouteProps<'analyse'>) {
  return route.saved ? (
    <SavedAnalysis route={route} id={route.saved} />
  ) : (
    <AnalysisBoard route={route} />
  );
}
