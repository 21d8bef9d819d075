import { useEffect, useState } from 'preact/hooks';
import { api } from '../api/client';
import type { Game, Level } from '../api/types';
import { explain, useLoaded } from '../api/use-loaded';
import { useKept } from '../detour';
import { gameTitle, playerName } from '../i18n/describe';
import { en } from '../i18n/en';
import { useWords } from '../preferences';
import { recall, remember } from '../remember';
import { go, href, type Source } from '../routes';
import { COVERS, sketchOf } from '../screens/covers';
import { Drawing, type Sketch } from '../ui/drawing';
import { Page, Title, Waiting } from '../ui/page';
import { Choice, Options } from './options';
import { planFor, request } from './plan';
import { Seats } from './seats';

const PLAYERS = [2, 3, 4, 5, 6];

/** The opponent of the last game set up here: a level, or null for a person. */
export function usualOpponent(): Level | null {
  const last = recall('opponent');
  if (last === 'person') return null;
  return last && Object.hasOwn(en.levels, last) ? (last as Level) : 'casual';
}

function Form({ source, sample }: { source: Source; sample: Game }) {
  const words = useWords();
  const { setup } = words;
  const { board } = sample;
  const cage = board.family === 'cage';
  const onward = Boolean(source.position || source.moves);
  const [plan, setPlan] = useKept('plan', () => planFor(sample, usualOpponent()));
  const [count, setCount] = useState(plan.seats.length);
  const seated = count === plan.seats.length;
  const [problem, setProblem] = useState('');
  const [busy, setBusy] = useState(false);
  const fail = (failure: unknown) => {
    setProblem(explain(failure, words));
    setBusy(false);
  };

  // The computer can get ready while the seats are being chosen.
  useEffect(() => void api.engine(board.game).catch(() => {}), [board.game]);

  // The server says which colours go with a number of players.
  useEffect(() => {
    if (seated) return;
    let wanted = true;
    api.look({ game: `${board.preset}:players=${count}` }).then(
      (usual) => wanted && setPlan((now) => planFor(usual, now.seats.at(-1)?.level ?? null, now)),
      (failure) => {
        if (!wanted) return;
        setCount(plan.seats.length);
        fail(failure);
      },
    );
    return () => {
      wanted = false;
    };
  }, [count]);

  // Asked to begin, wait for any seats that are still on their way.
  useEffect(() => {
    if (!busy || !seated) return;
    const wanted = request(plan, sample);
    remember('opponent', plan.seats.find((seat) => seat.level)?.level ?? 'person');
    api
      .create(onward ? source : wanted.source, wanted.seats)
      .then(({ id }) => go({ page: 'game', id: id ?? '' }, { replace: true }), fail);
  }, [busy, seated]);

  const cover = (COVERS as Record<string, Sketch>)[board.preset] ?? COVERS.qubic;
  const title = gameTitle(words, board.preset);
  return (
    <form
      class="stack setup"
      onSubmit={(event) => {
        event.preventDefault();
        setBusy(true);
      }}
    >
      <div class="lead">
        <Drawing sketch={onward ? sketchOf(board, sample.now.cells) : cover} />
        <div>
          <Title>{onward ? setup.onward(title) : title}</Title>
          <p class="soft">
            {words.games[cage ? 'cage' : 'qubic'].goal}{' '}
            <a
              href={href({
                page: 'rules',
                game: onward ? board.game : request(plan, sample).source.game,
              })}
            >
              {words.rules}
            </a>
          </p>
        </div>
      </div>
      <div class="card stack">
        {!onward && (
          <fieldset class="spread" aria-label={setup.players}>
            <h2>{setup.players}</h2>
            <div class="segments">
              {PLAYERS.map((players) => (
                <button
                  key={players}
                  type="button"
                  aria-pressed={players === count}
                  onClick={() => busy || setCount(players)}
                >
                  {players}
                </button>
              ))}
            </div>
          </fieldset>
        )}
        <Seats plan={plan} cage={cage} onChange={setPlan} fixed={onward} />
        {cage && plan.seats.length > 4 && <p class="soft">{setup.crowded}</p>}
        {!onward && (
          <Choice
            label={cage ? setup.youngest : setup.first}
            value={String(plan.first)}
            choices={plan.seats.map((_, n) => [String(n), playerName(words, plan.seats, n + 1)])}
            onChange={(first) => setPlan({ ...plan, first: Number(first) })}
          />
        )}
      </div>
      {!onward && (
        <details class="card">
          <summary>{setup.more}</summary>
          <div class="stack">
            <Options plan={plan} cage={cage} onChange={setPlan} />
          </div>
        </details>
      )}
      <div class="begin">
        <p class="problem" role="alert">
          {problem}
        </p>
        <button type="submit" class="button primary large" aria-disabled={busy}>
          {setup.begin}
        </button>
      </div>
    </form>
  );
}

export function SetupScreen({ source }: { source: Source }) {
  const loaded = useLoaded(() => api.look(source));
  if (!loaded.value) return <Waiting {...loaded} />;
  return (
    <Page kind="narrow">
      <Form source={source} sample={loaded.value} />
    </Page>
  );
}
