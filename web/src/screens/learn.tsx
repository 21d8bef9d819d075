import { useWords } from '../preferences';
import { href } from '../routes';
import { Icon } from '../ui/icon';

const source = { game: 'cage' };
const WAYS = [
  ['cage', 'learn', { page: 'lesson', name: 'cage' }],
  ['qubic', 'learn', { page: 'lesson', name: 'qubic' }],
  ['puzzles', 'puzzle', { page: 'puzzles' }],
  ['edit', 'edit', { page: 'edit', source }],
  ['analyse', 'analyse', { page: 'analyse', source }],
] as const;

export function Learn() {
  const { learn } = useWords();
  return (
    <section>
      <h2>{learn.title}</h2>
      <ul class="ways">
        {WAYS.map(([name, icon, route]) => (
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
