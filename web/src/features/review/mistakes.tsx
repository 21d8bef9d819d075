/** Keeping the faults that a review found as puzzles. The server proves each of them again. */

import { useEffect, useState } from 'preact/hooks';
import { api } from '../../api/client';
import { onlyPerson } from '../../api/game';
import type { Game, Source } from '../../api/types';
import { explain } from '../../app/loading';
import { useWords } from '../../app/preferences';
import { useVisitState } from '../../app/storage';
import { playerName } from '../../i18n/describe';
import { Button, LinkButton } from '../../ui/controls';
import { isPlaying, loadProfiles } from '../../ui/profiles';
import { type Review, reviewApi } from './api';
import { useReviewWords } from './words';

/** The most that the server takes at once. */
const MOST = 10;

/**
 * The plies of a player's last faults, but for those that rest on an estimate alone. A move that
 * let the other finish a line is among them, since the review passes it if all was lost by then.
 */
export function faultsOf({ steps, outcome }: Game, { moves }: Review, player: number): number[] {
  const faults = moves
    .filter(({ better }) => better)
    .filter(({ verdict, standing }) => verdict !== 'mistake' || standing.proved !== null)
    .map(({ ply }) => ply);
  if (outcome?.lines.length && outcome.winner === steps.at(-1)?.player)
    faults.push(steps.length - 1);
  return [...new Set(faults)].filter((ply) => steps[ply - 1]?.player === player).slice(-MOST);
}

interface Props {
  readonly source: Source;
  readonly game: Game;
  readonly review: Review;
  /** The id of the stored game, if the review was opened from one. */
  readonly saved?: string;
}

/** In one's own game against a computer it is plain whose they are. Otherwise the user says. */
export function KeepMistakes({ source, game, review, saved }: Props) {
  const [words, own] = [useWords(), useReviewWords()];
  const [kept, setKept] = useVisitState<readonly string[] | null>('mistakes', () => null);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState('');
  const people = [1, 2].filter(
    (player) =>
      game.seats.length === 2 &&
      !game.seats[player - 1]?.level &&
      faultsOf(game, review, player).length > 0,
  );

  async function keep(player: number) {
    setBusy(true);
    setProblem('');
    await reviewApi.keepMistakes(source, faultsOf(game, review, player)).then(
      ({ ids }) => setKept([...new Set(ids.flatMap((id) => id ?? []))]),
      (failure) => setProblem(explain(failure, words)),
    );
    setBusy(false);
  }
  const alone = people.find((player) => player === onlyPerson(game));
  useEffect(() => {
    if (!alone || kept || !saved) return;
    // The address may have come from another browser, or be of another profile's game.
    Promise.all([api.game(saved), loadProfiles()]).then(
      ([{ seats }]) => (isPlaying(seats[alone - 1]?.name ?? '') ? keep(alone) : undefined),
      () => {},
    );
  }, []);

  if (people.length === 0) return null;
  const [first] = kept ?? [];
  return (
    <div class="mistakes" role="status">
      {problem && <p class="warn">{problem}</p>}
      {busy && <p class="soft">{own.keeping}</p>}
      {kept && !first && <p class="soft">{own.noneKept}</p>}
      {kept && first && (
        <LinkButton kind="quiet" icon="puzzle" to={{ page: 'puzzle', id: first }}>
          {own.kept(kept.length)}
        </LinkButton>
      )}
      {!busy &&
        !kept &&
        people.map((player) => (
          <Button key={player} kind="quiet" icon="puzzle" onClick={() => keep(player)}>
            {own.keep(playerName(words, game.seats, player))}
          </Button>
        ))}
    </div>
  );
}
