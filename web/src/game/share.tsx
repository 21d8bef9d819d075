import { useRef } from 'preact/hooks';
import { api } from '../api/client';
import { useLoaded } from '../api/use-loaded';
import { useWords } from '../preferences';
import { href, type Route } from '../routes';
import { CopyButton } from '../ui/copy-button';
import { sourceOf } from './source';
import { plyShown, type State } from './state';

export function Link({ label, route }: { label: string; route: Route }) {
  const input = useRef<HTMLInputElement>(null);
  const address = location.origin + location.pathname + href(route);
  return (
    <div class="link">
      <label class="field">
        {label}
        <input ref={input} type="text" readOnly value={address} />
      </label>
      <CopyButton field={input} />
    </div>
  );
}

export function Share({ state }: { state: State }) {
  const { play } = useWords();
  const whole = sourceOf(state.game);
  const position = useLoaded(() => api.look(sourceOf(state.game, plyShown(state)))).value?.now
    .position;
  return (
    <>
      <Link label={play.shareGame} route={{ page: 'look', source: whole }} />
      {position && (
        <Link
          label={play.sharePosition}
          route={{ page: 'look', source: { ...whole, position, moves: [] } }}
        />
      )}
      <p class="soft">{play.shareNote}</p>
    </>
  );
}
