/** The set-up form, which a new game, a new room and the position editor share. */

import type { ComponentChildren, ComponentType } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { api } from '../../api/client';
import { LADDER, ladderNumber, NAMED_LEVELS } from '../../api/levels';
import type { Game, Source } from '../../api/types';
import { explain } from '../../app/loading';
import { useWords } from '../../app/preferences';
import { go, href, type Route } from '../../app/routes';
import { clearVisitState, useVisitState } from '../../app/storage';
import { cancellable, range } from '../../app/util';
import { capital, gameTitle, levelName, playerName } from '../../i18n/describe';
import type { Words } from '../../i18n/en';
import { Checkbox, Choice, type Choices, ErrorMessage } from '../controls';
import { coverOf, Drawing, sketchOf } from '../drawing';
import { Title } from '../page';
import { Token } from '../pieces';
import {
  COLOURS,
  hasHouseRule,
  offersHouseRule,
  optionsOf,
  PLAYER_COUNTS,
  type Plan,
  refit,
  request,
  sharesOf,
  unused,
  withColour,
  withCount,
  withSeat,
  withShares,
} from './plan';

export interface PlanProps {
  readonly plan: Plan;
  readonly onChange: (plan: Plan) => void;
}

export const LONGEST_NAME = 40;

/** The colours of the seat at `index`, and the others that it may take. */
export function Swatches(props: PlanProps & { index: number; fixed?: boolean }) {
  const { plan, onChange, index, fixed } = props;
  const words = useWords();
  const own = plan.seats[index]?.colours ?? [];
  return (
    <fieldset class="swatches" aria-label={words.setup.coloursOf(index + 1)} disabled={fixed}>
      {(fixed ? own : COLOURS).map((colour) => (
        <button
          key={colour}
          type="button"
          aria-label={words.colours[colour]}
          title={capital(words.colours[colour])}
          aria-pressed={own.includes(colour)}
          onClick={() => onChange(withShares(plan, withColour(sharesOf(plan), index, colour)))}
        >
          <Token colour={colour} round={plan.family === 'grid'} />
        </button>
      ))}
    </fieldset>
  );
}

export type SeatProps = PlanProps & { readonly index: number };

/** The computers, for a list of who may take a seat. */
export const levelChoices = (words: Words): Choices =>
  [...NAMED_LEVELS, ...LADDER].map((level) => [
    level,
    words.say.holds(words.setup.computers, levelName(words, level)),
    ladderNumber(level) ? words.setup.ladder : undefined,
  ]);

/** Our house rule, in the games that have one. */
export function HouseRule({ plan, onChange }: PlanProps) {
  const { setup } = useWords();
  if (!offersHouseRule(plan)) return null;
  return (
    <fieldset class="stack">
      <legend>
        <span class="tag">{setup.houseRule}</span> <span class="soft">{setup.fewerDraws}</span>
      </legend>
      <Checkbox
        label={setup.coloursAsOne}
        checked={hasHouseRule(plan)}
        onChange={(house) => onChange({ ...plan, house })}
      />
      {hasHouseRule(plan) && <p class="soft">{setup.shownAsOne}</p>}
    </fieldset>
  );
}

// The handicap and the other options, in plain words. The server says if they go together.

const numbers = (...values: number[]): Choices =>
  [...new Set(values)].sort((a, b) => a - b).map((n) => [String(n), String(n)]);

/** How many colours each seat has. One more can be taken only if it is free. */
function ColourCounts({ plan, onChange }: PlanProps) {
  const words = useWords();
  const shares = sharesOf(plan);
  return (
    <fieldset class="stack">
      <legend>{words.handicap.fewerColours}</legend>
      {shares.map(({ length }, index) => (
        <Choice
          key={index}
          label={words.handicap.playsWith(playerName(words, plan.seats, index + 1))}
          value={String(length)}
          choices={numbers(...range(length + unused(shares).length).map((n) => n + 1))}
          onChange={(count) => onChange(withShares(plan, withCount(shares, index, Number(count))))}
        />
      ))}
    </fieldset>
  );
}

export function Options({ plan, onChange }: PlanProps) {
  const words = useWords();
  const { setup } = words;
  const cage = plan.family === 'cage';
  const options = optionsOf(plan);
  const set = (change: Record<string, string>) =>
    onChange({ ...plan, options: { ...plan.options, ...change } });

  /** A tick box for an option with two values, of which `usual` is the default. */
  const tick = (label: string, option: string, on: string, off: string, usual: string) => (
    <Checkbox
      label={label}
      checked={(options[option] ?? usual) === on}
      onChange={(checked) => set({ [option]: checked ? on : off })}
    />
  );

  const rulings = (
    <fieldset class="stack">
      <legend>
        <span class="tag">{words.ourRuling}</span> <span class="soft">{setup.rulings}</span>
      </legend>
      {cage && tick(setup.byEffect, 'undo', 'effect', 'layer', 'effect')}
      {!hasHouseRule(plan) && tick(setup.moverWins, 'simultaneous', 'mover', 'draw', 'draw')}
      {tick(setup.repetition, 'repetition', '3', 'off', '3')}
    </fieldset>
  );

  if (cage) {
    return (
      <>
        <fieldset class="stack">
          <legend>{setup.handicap}</legend>
          {plan.seats.map((seat, index) => (
            <Choice
              key={index}
              label={playerName(words, plan.seats, index + 1)}
              value={String(seat.cubes)}
              choices={numbers(1, 2, 3, 4, seat.cubes)}
              onChange={(cubes) => onChange(withSeat(plan, index, { cubes: Number(cubes) }))}
            />
          ))}
        </fieldset>
        {plan.seats.length < COLOURS.length && <ColourCounts plan={plan} onChange={onChange} />}
        {tick(setup.twistOn, 'all-out', 'continue', 'draw', 'draw')}
        {rulings}
      </>
    );
  }
  /** A line that was made shorter than the cube stays so, if it fits. */
  const lineFor = (size: string) => {
    const line = Number(options.line);
    return line < Number(options.size) && line < Number(size) ? String(line) : size;
  };
  const motion = (['gravity', 'turning'] as const).find((key) => options[key] === 'on') ?? 'still';
  return (
    <>
      {tick(setup.restricted, 'opening', 'restricted', 'free', 'free')}
      <Choice
        label={setup.size}
        value={options.size}
        choices={['3', '4', '5'].map((n) => [n, `${n} × ${n} × ${n}`])}
        onChange={(size) => set({ size, line: lineFor(size) })}
      />
      <Choice
        label={setup.line}
        value={options.line}
        choices={numbers(
          ...[3, 4, 5].filter((n) => n <= Number(options.size)),
          Number(options.line),
        )}
        onChange={(line) => set({ line })}
      />
      <Choice
        label={setup.motion}
        value={motion}
        choices={Object.entries(setup.motions)}
        onChange={(chosen) =>
          set({
            gravity: chosen === 'gravity' ? 'on' : 'off',
            turning: chosen === 'turning' ? 'on' : 'off',
          })
        }
      />
      <Choice
        label={setup.markers}
        value={options.markers}
        choices={[
          ['off', setup.unlimited],
          ...numbers(6, 8, 10, 12, 16, 20, 24, Number(options.markers) || 12),
        ]}
        onChange={(markers) => set({ markers })}
      />
      {motion === 'turning' && rulings}
    </>
  );
}

// Choosing the seats, colours and options of a game, wherever it is to be played.

interface SetupFormProps {
  readonly source: Source;
  /** The game that `source` gives. */
  readonly sample: Game;
  readonly usual: () => Plan;
  readonly Occupant: ComponentType<SeatProps>;
  /** What stands before the seats, and what after them, given the game as chosen so far. */
  readonly before?: ComponentChildren;
  readonly after: (chosen: Source) => ComponentChildren;
  /** A remark on the seats as they are chosen. */
  readonly belowSeats?: (props: PlanProps) => ComponentChildren;
  readonly begin: string;
  /** Make the game, and say where it is. */
  readonly create: (chosen: Source, plan: Plan) => Promise<Route>;
}

export function SetupForm({
  source,
  sample,
  usual,
  Occupant,
  before,
  after,
  belowSeats,
  begin,
  create,
}: SetupFormProps) {
  const words = useWords();
  const { setup } = words;
  const { board } = sample;
  const cage = board.family === 'cage';
  const onward = Boolean(source.position || source.moves);
  const [kept, setPlan] = useVisitState('plan', usual);
  const fitted = (now: Plan) =>
    now.preset === board.preset ? now : refit(now, sample, now.seats.length);
  const plan = fitted(kept);
  const chosen = onward ? source : request(plan).source;
  const [count, setCount] = useState(plan.seats.length);
  const seated = count === plan.seats.length;
  const [problem, setProblem] = useState('');
  const [busy, setBusy] = useState(false);
  const fail = (failure: unknown) => {
    setProblem(explain(failure, words));
    setBusy(false);
  };

  useEffect(() => setPlan(fitted), []);

  // The computer can get ready while the seats are being chosen.
  useEffect(() => void api.engine(board.game).catch(() => {}), [board.game]);

  // The server says which colours go with a number of players.
  useEffect(() => {
    if (seated) return;
    return cancellable(
      api.look({ game: `${board.preset}:players=${count}` }),
      (game) => setPlan((now) => refit(fitted(now), game)),
      (failure) => {
        setCount(plan.seats.length);
        fail(failure);
      },
    );
  }, [count]);

  // Asked to begin, wait for any seats that are still on their way.
  useEffect(() => {
    if (!busy || !seated) return;
    create(chosen, plan).then((route) => {
      clearVisitState('plan');
      go(route, { replace: true });
    }, fail);
  }, [busy, seated]);

  const cover = coverOf(board.preset);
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
            <a href={href({ page: 'rules', game: onward ? board.game : chosen.game })}>
              {words.rules}
            </a>
          </p>
        </div>
      </div>
      {before}
      <div class="card stack">
        {!onward && (
          <fieldset class="spread" aria-label={setup.players}>
            <h2>{setup.players}</h2>
            <div class="segments">
              {PLAYER_COUNTS.map((players) => (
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
        {plan.seats.map((_, index) => (
          <div key={index} class="seat">
            <Occupant plan={plan} onChange={setPlan} index={index} />
            <Swatches plan={plan} onChange={setPlan} index={index} fixed={onward} />
          </div>
        ))}
        {belowSeats?.({ plan, onChange: setPlan })}
        {cage && plan.seats.length > 4 && <p class="soft">{setup.crowded}</p>}
        {!onward && (
          <Choice
            label={cage ? setup.youngest : setup.first}
            value={String(plan.first < plan.seats.length ? plan.first : 0)}
            choices={plan.seats.map((_, n) => [String(n), playerName(words, plan.seats, n + 1)])}
            onChange={(first) => setPlan({ ...plan, first: Number(first) })}
          />
        )}
        {!onward && <HouseRule plan={plan} onChange={setPlan} />}
      </div>
      {after(chosen)}
      {!onward && (
        <details class="card">
          <summary>{setup.more}</summary>
          <div class="stack">
            <Options plan={plan} onChange={setPlan} />
          </div>
        </details>
      )}
      <div class="begin">
        <ErrorMessage>{problem}</ErrorMessage>
        <button type="submit" class="button primary large" aria-disabled={busy}>
          {begin}
        </button>
      </div>
    </form>
  );
}
