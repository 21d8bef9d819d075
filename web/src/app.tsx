import { useEffect, useState } from 'preact/hooks';
import { arriveAt } from './detour';
import { GameScreen } from './game/screen';
import { HelpScreen } from './lazy-help';
import { LearnScreen } from './lazy-learn';
import { RoomsScreen } from './lazy-rooms';
import { PreferencesProvider } from './preferences';
import { parseRoute, type Route } from './routes';
import { Home } from './screens/home';
import { MyGames } from './screens/my-games';
import { SetupScreen } from './setup/screen';

function screenFor(route: Route) {
  switch (route.page) {
    case 'home':
      return <Home />;
    case 'games':
      return <MyGames />;
    case 'new':
      return <SetupScreen source={route.source} />;
    case 'game':
    case 'look':
      return <GameScreen route={route} />;
    case 'host':
    case 'room':
      return <RoomsScreen route={route} />;
    case 'rules':
    case 'about':
    case 'catalogue':
    case 'questions':
      return <HelpScreen route={route} />;
    default:
      return <LearnScreen route={route} />;
  }
}

export function App() {
  // A screen may rewrite its address, so arriving at the same one again is still a new visit.
  const [{ hash, visit }, setPlace] = useState({ hash: location.hash, visit: 0 });
  useEffect(() => {
    const follow = () => {
      setPlace((before) => ({ hash: location.hash, visit: before.visit + 1 }));
      scrollTo(0, 0);
    };
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  arriveAt(hash);
  return (
    <PreferencesProvider>
      <div key={visit} class="screen">
        {screenFor(parseRoute(hash))}
      </div>
    </PreferencesProvider>
  );
}
