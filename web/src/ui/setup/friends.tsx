/** The parts of a set-up in which each person plays on their own device: in a room, or by link. */

import type { Game, Level, Source } from '../../api/types';
import { defineWords, useWords } from '../../app/preferences';
import { ownKey } from '../../app/profile';
import { go } from '../../app/routes';
import { recall, remember } from '../../app/storage';
import { Choice, Select } from '../controls';
import { currentProfile } from '../profiles';
import { LONGEST_NAME, levelChoices, type SeatProps } from './form';
import { type Plan, planFor, withSeat } from './plan';

export const useFriendsWords = defineWords({
  en: { game: 'Game', me: 'Me', friend: 'A friend', yourName: 'Your name' },
  fr: { game: 'Jeu', me: 'Moi', friend: 'Un ami', yourName: 'Votre nom' },
});

export const usualName = () => recall(ownKey('name')) ?? currentProfile()?.name ?? '';

/** What was typed, without the control characters that a name may not have. */
export const typedName = (field: HTMLInputElement) => field.value.replace(/\p{Cc}/gu, ' ');

interface NameFieldProps {
  readonly name: string;
  readonly onInput: (name: string) => void;
  readonly onBlur?: () => void;
}

/** The name that one goes by with friends, which this browser remembers. */
export function NameField({ name, onInput, onBlur }: NameFieldProps) {
  const { yourName } = useFriendsWords();
  return (
    <input
      type="text"
      aria-label={yourName}
      placeholder={yourName}
      autocomplete="nickname"
      maxLength={LONGEST_NAME}
      value={name}
      onInput={(event) => {
        const typed = typedName(event.currentTarget);
        remember(ownKey('name'), typed);
        onInput(typed);
      }}
      onBlur={onBlur}
    />
  );
}

/** The plan with oneself at `index`, and nowhere else. */
function withSelf(plan: Plan, index: number): Plan {
  const name = plan.seats.find((seat) => seat.you)?.name ?? usualName();
  const seats = plan.seats.map((seat) => ({
    ...seat,
    name: seat.you ? '' : seat.name,
    you: false,
  }));
  return withSeat({ ...plan, seats }, index, { name, level: null, you: true });
}

/** Oneself in the first seat, and friends in the others. */
export const planWithFriends = (sample: Game) => withSelf(planFor(sample, null), 0);

/** Whether the seat at `index` is one's own, a friend's or a computer's. */
export function Occupant({ plan, onChange, index }: SeatProps) {
  const words = useWords();
  const { me, friend } = useFriendsWords();
  const seat = plan.seats[index];
  const choose = (who: string) => {
    const other = { name: '', you: false, level: (who as Level) || null };
    onChange(who === 'me' ? withSelf(plan, index) : withSeat(plan, index, other));
  };
  return (
    <>
      <Select
        label={words.setup.seatKind(index + 1)}
        value={seat?.you ? 'me' : (seat?.level ?? '')}
        choices={[['me', me], ['', friend], ...levelChoices(words)]}
        onChange={choose}
      />
      {seat?.you && (
        <NameField name={seat.name} onInput={(name) => onChange(withSeat(plan, index, { name }))} />
      )}
    </>
  );
}

/** Which game, unless `source` goes on from a position. */
export function GameChoice(props: { page: 'host' | 'invite'; source: Source; sample: Game }) {
  const { page, source, sample } = props;
  const words = useWords();
  const own = useFriendsWords();
  if (source.position || source.moves) return null;
  return (
    <div class="card">
      <Choice
        label={own.game}
        value={sample.board.preset}
        choices={Object.entries(words.games).map(([preset, { title }]) => [preset, title])}
        onChange={(game) => go({ page, source: { game } }, { replace: true })}
      />
    </div>
  );
}
