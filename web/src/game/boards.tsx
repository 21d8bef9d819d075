import { useState } from 'preact/hooks';
import { FlatBoard, flatKind } from '../flat/board';
import type { FlatProps } from '../flat/move-button';
import { Stage } from './stage';

/** One picture in 3D and flat, or flat alone where there is no WebGL. */
export function Boards(props: FlatProps & { onAnimating: (busy: boolean) => void }) {
  const { board, picture, onIntent, onAnimating } = props;
  const [solid, setSolid] = useState(true);
  const lost = () => {
    setSolid(false);
    onAnimating(false);
  };
  return (
    <div class={`boards ${flatKind(board)} ${solid ? '' : 'flat-only'}`}>
      {solid && (
        <Stage
          board={board}
          picture={picture}
          events={{ intent: onIntent, animating: onAnimating, lost }}
        />
      )}
      <FlatBoard board={board} picture={picture} onIntent={onIntent} />
    </div>
  );
}
