/** Setting up a game on this device. */

import { useState } from 'preact/hooks';
import { api } from '../../api/client';
import type { Level, Rating, Source } from '../../api/types';
import { useLoaded } from '../../app/loading';
import { defineWords, useWords } from '../../app/preferences';
import { chooseProfile, ownKey } from '../../app/profile';
import { recall, remember } from '../../app/storage';
import { levelName, playerName } from '../../i18n/describe';
import { Button, Select } from '../../ui/controls';
import { HostLink } from '../../ui/game-list';
import { LoadingScreen, Page } from '../../ui/page';
import {
  Avatar,
  currentProfile,
  isPlaying,
  loadProfiles,
  profileNamed,
  useProfiles,
} from '../../ui/profiles';
import {
  LONGEST_NAME,
  levelChoices,
  type PlanProps,
  type SeatProps,
  SetupForm,
} from '../../ui/setup/form';
import {
  type Plan,
  planFor,
  rememberOpponent,
  request,
  usualOpponent,
  withPeople,
  withSeat,
} from '../../ui/setup/plan';

const useOwnWords = defineWords({
  en: {
    guest: 'Guest',
    even: (level: string, rating: number) =>
      `${level} is an even game for your rating of ${rating}.`,
    take: 'Choose it',
  },
  fr: {
    guest: 'Invité',
    even: (level: string, rating: number) =>
      `${level} est l’adversaire qui convient à votre classement de ${rating}.`,
    take: 'Le choisir',
  },
});

/** Who sits at `index`, when everyone plays on this device. */
function Occupant({ plan, onChange, index }: SeatProps) {
  const words = useWords();
  const { guest } = useOwnWords();
  const profiles = useProfiles();
  // The field must not go when a profile's name is only the start of the one being typed.
  const [typing, setTyping] = useState(false);
  const seat = plan.seats[index];
  const profile = seat?.level ? undefined : profileNamed(seat?.name ?? '');

  function choose(value: string) {
    setTyping(false);
    const name = profiles.find(({ id }) => id === value)?.name;
    if (name === undefined) {
      const named = profiles.length > 0 ? { name: value ? '' : guest } : {};
      return onChange(withSeat(plan, index, { level: (value as Level) || null, ...named }));
    }
    // Nobody has two seats, so a profile that has one changes places.
    const other = plan.seats.findIndex((it) => !it.level && profileNamed(it.name)?.id === value);
    const swapped = withSeat(plan, other, { name: seat?.name ?? '', level: seat?.level ?? null });
    onChange(withSeat(swapped, index, { name, level: null }));
  }

  return (
    <>
      {profile && <Avatar symbol={profile.symbol} />}
      <Select
        kind={seat?.level ? 'wide' : ''}
        label={words.setup.seatKind(index + 1)}
        value={seat?.level ?? profile?.id ?? ''}
        choices={[
          ...profiles.map(({ id, name }) => [id, name] as const),
          ['', profiles.length > 0 ? guest : words.setup.person],
          ...levelChoices(words),
        ]}
        onChange={choose}
      />
      {seat && !seat.level && (typing || !profile) && (
        <input
          type="text"
          aria-label={words.setup.name(index + 1)}
          placeholder={playerName(words, plan.seats, index + 1)}
          maxLength={LONGEST_NAME}
          value={seat.name}
          onInput={(event) => {
            setTyping(true);
            onChange(withSeat(plan, index, { name: event.currentTarget.value }));
          }}
        />
      )}
    </>
  );
}

/** The level that suits a `rating`, while its person is to play one computer. */
function Suggestion({ plan, onChange, rating }: PlanProps & { rating: Rating }) {
  const words = useWords();
  const own = useOwnWords();
  const { level } = rating;
  const index = plan.seats.findIndex((seat) => seat.level);
  const person = plan.seats[1 - index];
  if (plan.seats.length > 2 || !person || person.level) return null;
  if (!isPlaying(person.name)) return null;
  return (
    <div class="suggestion">
      <p class="soft">{own.even(levelName(words, level), rating.rating)}</p>
      {plan.seats[index]?.level !== level && (
        <Button onClick={() => onChange(withSeat(plan, index, { level }))}>{own.take}</Button>
      )}
    </div>
  );
}

/** A game can be set up without the profiles and the rating, if the database cannot be read. */
async function load(source: Source) {
  const [sample, ratings] = await Promise.all([
    api.look(source),
    source.position || source.moves ? [] : api.ratings(source.game).catch(() => []),
    loadProfiles().catch(() => {}),
  ]);
  return { sample, rating: ratings.at(0) };
}

export function SetupScreen({ source }: { source: Source }) {
  const words = useWords();
  const profiles = useProfiles();
  const loaded = useLoaded(() => load(source));
  if (!loaded.value) return <LoadingScreen {...loaded} />;
  const { sample, rating } = loaded.value;
  const usual = () => {
    const name = currentProfile()?.name ?? '';
    const plan = withSeat(planFor(sample, usualOpponent(rating?.level)), 0, { name });
    const partner = profiles.find(({ id }) => id === recall(ownKey('partner')));
    const second = partner && !plan.seats[1]?.level ? { name: partner.name } : {};
    return withPeople(withSeat(plan, 1, second), source.seats ?? []);
  };
  const create = async (chosen: Source, plan: Plan) => {
    const seated = plan.seats.flatMap(({ name, level }) => (!level && profileNamed(name)) || []);
    // The game goes to the list of someone who plays in it.
    const isAnothers = seated[0] && !seated.some((each) => each === currentProfile());
    if (seated[0] && isAnothers) chooseProfile(seated[0].id);
    else rememberOpponent(plan.seats.find((seat) => seat.level)?.level ?? null, rating?.level);
    remember(ownKey('partner'), seated.find((each) => each !== currentProfile())?.id ?? '');
    const { id } = await api.create(chosen, request(plan).seats);
    return { page: 'game', id: id ?? '' } as const;
  };
  return (
    <Page kind="narrow">
      <SetupForm
        source={source}
        sample={sample}
        usual={usual}
        Occupant={Occupant}
        belowSeats={(props) => rating && <Suggestion {...props} rating={rating} />}
        after={(chosen) => <HostLink source={chosen} />}
        begin={words.setup.begin}
        create={create}
      />
    </Page>
  );
}
