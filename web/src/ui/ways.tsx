/** Links to the ways to learn, each with an icon and a line about it. */

import { useWords } from '../app/preferences';
import { href, type Route } from '../app/routes';
import type { Words } from '../i18n/en';
import { Icon, type IconName } from './icon';

type Way = readonly [name: Exclude<keyof Words['learn'], 'title'>, icon: IconName, route: Route];

export function Ways({ title, ways }: { title: string; ways: readonly Way[] }) {
  const { learn } = useWords();
  return (
    <section>
      <h2>{title}</h2>
      <ul class="ways">
        {ways.map(([name, icon, route]) => (
          <li key={name}>
            <a href={href(route)}>
              <Icon name={icon} />
              <div>
                <strong>{learn[name].title}</strong>
                <p class="soft">{learn[name].blurb}</p>
              </div>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
