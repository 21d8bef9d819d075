/** Saving a position or a game as a picture, which Python draws. */

import { fetchFile } from '../api/client';
import type { Source } from '../api/types';
import { useLoaded } from '../app/loading';
import { defineWords } from '../app/preferences';
import { DownloadButton, ErrorMessage } from './controls';

const en = {
  preview: 'The picture that will be saved',
  position: 'This position',
  game: 'The whole game, move by move',
  gif: 'Animated GIF',
};

const fr: typeof en = {
  preview: 'L’image qui sera enregistrée',
  position: 'Cette position',
  game: 'Toute la partie, coup par coup',
  gif: 'GIF animé',
};

const usePictureWords = defineWords({ en, fr });

/** An address that holds the whole of an SVG picture. */
export const svgAddress = (svg: string) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

export function Pictures({ position, game }: { position: Source; game: Source }) {
  const own = usePictureWords();
  const { value, problem } = useLoaded(async () =>
    (await fetchFile('pictures/svg', undefined, position)).text(),
  );
  return (
    <>
      <div class="picture">{value && <img src={svgAddress(value)} alt={own.preview} />}</div>
      {problem && <ErrorMessage>{problem}</ErrorMessage>}
      <div class="formats">
        <span>{own.position}</span>
        <div class="row">
          <DownloadButton path="pictures/png" body={position}>
            PNG
          </DownloadButton>
          <DownloadButton path="pictures/svg" body={position}>
            SVG
          </DownloadButton>
        </div>
      </div>
      {Boolean(game.moves?.length) && (
        <div class="formats">
          <span>{own.game}</span>
          <DownloadButton path="pictures/gif" body={game}>
            {own.gif}
          </DownloadButton>
        </div>
      )}
    </>
  );
}
