/** Who is playing, their ratings, and who has beaten whom. */

import { useState } from 'preact/hooks';
import { api } from '../../api/client';
import type { Profile } from '../../api/types';
import { useLoaded } from '../../app/loading';
import { chooseProfile, profileId } from '../../app/profile';
import { Button, LinkButton } from '../../ui/controls';
import { LoadingScreen, Page, Title } from '../../ui/page';
import { Avatar, loadProfiles, useProfileWords } from '../../ui/profiles';
import { type Pairing, playersApi } from './api';
import { ProfileDialog } from './profile-dialog';
import { RatingCard } from './rating';
import { usePlayersWords } from './words';
import './players.css';

function Named({ profile }: { profile: Profile }) {
  return (
    <span class="named">
      <Avatar symbol={profile.symbol} />
      <bdi>{profile.name}</bdi>
    </span>
  );
}

function HeadToHead({ profiles, pairings }: { profiles: readonly Profile[]; pairings: Pairing[] }) {
  const own = usePlayersWords();
  const rows = profiles.flatMap((one, n) =>
    profiles.slice(n + 1).flatMap((other) => {
      const found = pairings.find((it) => it.profile === one.id && it.against === other.id);
      return found ? [{ one, other, ...found }] : [];
    }),
  );
  return (
    <section>
      <h2>{own.headToHead}</h2>
      {rows.length === 0 ? (
        <p class="soft">{own.noPairs}</p>
      ) : (
        <div class="card">
          <table class="scores head-to-head">
            <thead>
              <tr>
                {own.pairColumns.map((name, n) => (
                  <th key={n} scope="col">
                    {name}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map(({ one, other, wins, draws, losses }) => (
                <tr key={one.id + other.id}>
                  <th scope="row">
                    <Named profile={one} />
                  </th>
                  <td class={wins > losses ? 'ahead' : ''}>{wins}</td>
                  <td class="soft">{draws}</td>
                  <td class={losses > wins ? 'ahead' : ''}>{losses}</td>
                  <th scope="row">
                    <Named profile={other} />
                  </th>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </section>
  );
}

async function load() {
  const profiles = await loadProfiles();
  const id = profileId();
  const [ratings, pairings] = await Promise.all([api.ratings(), playersApi.headToHead()]);
  return { profiles, current: profiles.find((each) => each.id === id), ratings, pairings };
}

export default function PlayersScreen() {
  const own = usePlayersWords();
  const { title } = useProfileWords();
  const loaded = useLoaded(load);
  const [editing, setEditing] = useState<Profile | 'new' | null>(null);
  if (!loaded.value) return <LoadingScreen {...loaded} />;
  const { profiles, current, ratings, pairings } = loaded.value;
  const choose = ({ id }: Profile) => {
    chooseProfile(id);
    loaded.reload();
  };
  const close = () => {
    setEditing(null);
    loaded.reload();
  };
  return (
    <Page kind="narrow">
      <Title>{title}</Title>
      <section>
        <h2>{own.who}</h2>
        {profiles.length === 0 ? (
          <p class="soft">{own.invitation}</p>
        ) : (
          <ul class="profiles">
            {profiles.map((profile) => (
              <li key={profile.id}>
                <button
                  type="button"
                  aria-pressed={profile === current}
                  onClick={() => choose(profile)}
                >
                  <Named profile={profile} />
                </button>
                <Button
                  kind="quiet"
                  icon="edit"
                  label={own.edit(profile.name)}
                  onClick={() => setEditing(profile)}
                />
              </li>
            ))}
          </ul>
        )}
        <div class="spread">
          <Button icon="plus" onClick={() => setEditing('new')}>
            {profiles.length === 0 ? own.begin : own.add}
          </Button>
          {current && (
            <LinkButton kind="primary" to={{ page: 'home' }}>
              {own.play}
            </LinkButton>
          )}
        </div>
      </section>
      {profiles.length > 1 && <HeadToHead profiles={profiles} pairings={pairings} />}
      <section>
        <h2 class="wrapping">{own.ratings(current?.name)}</h2>
        {ratings.length === 0 && <p class="soft">{own.noRating}</p>}
        {ratings.map((rating) => (
          <RatingCard key={rating.game} rating={rating} name={current?.name} />
        ))}
      </section>
      {editing && (
        <ProfileDialog profile={editing === 'new' ? undefined : editing} onClose={close} />
      )}
    </Page>
  );
}
