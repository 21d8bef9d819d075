/** In place of a room, on a site that has no server. */

import type { Source } from '../../api/types';
import { useWords } from '../../app/preferences';
import { ByLinkOffer } from '../../ui/game-list';
import { Icon } from '../../ui/icon';
import { Page, Title } from '../../ui/page';
import { useRoomWords } from './words';

export function NoServerScreen({ source }: { source: Source }) {
  const { friends } = useWords();
  const { noServer } = useRoomWords();
  return (
    <Page kind="narrow">
      <p class="eyebrow">
        <Icon name="friends" />
        {friends.title}
      </p>
      <Title>{noServer.title}</Title>
      <p>{noServer.why}</p>
      <ByLinkOffer source={source} />
      <div class="card stack">
        <h2>{noServer.start}</h2>
        <p>{noServer.how}</p>
        <code>./run serve --host 0.0.0.0</code>
        <p>{noServer.next}</p>
      </div>
    </Page>
  );
}
