/** Setting up a game by link. */

import { api } from '../../api/client';
import type { Source } from '../../api/types';
import { useLoaded } from '../../app/loading';
import { useWords } from '../../app/preferences';
import { href } from '../../app/routes';
import { Icon } from '../../ui/icon';
import { LoadingScreen, Page } from '../../ui/page';
import { LONGEST_NAME, type SeatProps, SetupForm } from '../../ui/setup/form';
import { GameChoice, Occupant, planWithFriends, typedName } from '../../ui/setup/friends';
import { inOrder, type Plan, request, withSeat } from '../../ui/setup/plan';
import { linkApi } from './api';
import { useLinkWords } from './words';

/** A friend may be named too, since theirs is not known until their first link comes back. */
function NamedOccupant({ plan, onChange, index }: SeatProps) {
  const { setup } = useWords();
  const { invite } = useLinkWords();
  const seat = plan.seats[index];
  return (
    <>
      <Occupant plan={plan} onChange={onChange} index={index} />
      {seat && !seat.you && !seat.level && (
        <input
          type="text"
          aria-label={setup.name(index + 1)}
          placeholder={invite.theirName}
          maxLength={LONGEST_NAME}
          value={seat.name}
          onInput={(event) =>
            onChange(withSeat(plan, index, { name: typedName(event.currentTarget) }))
          }
        />
      )}
    </>
  );
}

export function InviteScreen({ source }: { source: Source }) {
  const words = useWords();
  const { invite, paste, trusted } = useLinkWords();
  const loaded = useLoaded(() => api.look(source));
  const sample = loaded.value;
  if (!sample) return <LoadingScreen {...loaded} />;

  async function create(chosen: Source, plan: Plan) {
    const seat = inOrder(plan).findIndex(({ you }) => you) + 1;
    if (!seat) throw new Error(invite.noSeat);
    const { id } = await linkApi.start(chosen, request(plan).seats, seat);
    return { page: 'game', id: id ?? '' } as const;
  }

  const before = (
    <>
      <p class="link-note">
        {invite.how} <a href={href({ page: 'paste' })}>{paste.offer}</a>
      </p>
      <GameChoice page="invite" source={source} sample={sample} />
    </>
  );
  const after = (chosen: Source) => (
    <p class="soft link-note">
      {trusted} <a href={href({ page: 'host', source: chosen })}>{invite.live}</a>
    </p>
  );
  return (
    <Page kind="narrow">
      <p class="eyebrow">
        <Icon name="link" />
        {words.byLink.title}
      </p>
      <SetupForm
        source={source}
        sample={sample}
        usual={() => planWithFriends(sample)}
        Occupant={NamedOccupant}
        before={before}
        after={after}
        begin={words.setup.begin}
        create={create}
      />
    </Page>
  );
}
