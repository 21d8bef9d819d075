/** Gives gestures their meaning: pointing, choosing, turning a layer, or moving the camera. */
import type { Option } from '../api/types';
import type { BoardIntent, Picture } from '../board/view';
import type { Rig } from './camera';
import type { Layout } from './layout';
import { type Grip, grip, pick } from './picking';
import type { Playback } from './playback';
import type { Drag, Gestures, Spot } from './pointer';
import { draggedAngle, released, twistOption } from './twist';

interface Parts {
  readonly canvas: HTMLElement;
  readonly layout: Layout;
  readonly rig: Rig;
  readonly playback: Playback;
  intent(intent: BoardIntent): void;
  redraw(): void;
}

const RADIANS_PER_PIXEL = 0.008;

export class Controls implements Gestures {
  dragging = false;
  private picture: Picture | null = null;
  /** What was last reported as pointed at, so that it is reported once. Null if out of date. */
  private pointing: string | null = '';
  /** Counts positions, so that a drag begun in one plays nothing in the next. */
  private position = 0;

  constructor(private readonly parts: Parts) {}

  show(picture: Picture, changed: boolean): void {
    this.picture = picture;
    if (!changed) return;
    this.position += 1;
    if (this.pointing) this.pointing = null;
  }

  hover(spot: Spot | null): void {
    const found = spot && this.find(spot);
    this.parts.canvas.dataset.cursor = found?.option?.step ? 'pointer' : 'grab';
    this.point(found?.cell ?? null, found?.option?.move ?? null);
  }

  tap(spot: Spot, touch: boolean): void {
    const found = this.find(spot);
    if (found?.option) this.parts.intent({ kind: 'choose', move: found.option.move, touch });
    else this.parts.intent({ kind: 'point', cell: found?.cell ?? null, move: null, tapped: true });
  }

  drag(from: Spot, turning: boolean, touch: boolean): Drag {
    const { canvas, layout, rig, playback, redraw } = this.parts;
    const free = turning && this.picture?.options.length && !playback.holding;
    const held = free ? grip(layout, rig.ray(from.x, from.y)) : null;
    const drag = held ? this.turn(held, touch) : this.orbit();
    this.point(null, null);
    this.dragging = true;
    canvas.dataset.cursor = 'grabbing';
    return {
      move(dx, dy) {
        drag.move(dx, dy);
        redraw();
      },
      end: (cancelled) => {
        this.dragging = false;
        canvas.dataset.cursor = 'grab';
        drag.end(cancelled);
        redraw();
      },
    };
  }

  zoom(factor: number, about: Spot, to: Spot): void {
    this.parts.rig.zoom(factor, about.x, about.y, to.x - about.x, to.y - about.y);
    this.parts.redraw();
  }

  private orbit(): Drag {
    let [x, y] = [0, 0];
    return {
      move: (dx, dy) => {
        this.parts.rig.orbit((x - dx) * RADIANS_PER_PIXEL, (dy - y) * RADIANS_PER_PIXEL);
        [x, y] = [dx, dy];
      },
      end() {},
    };
  }

  private turn({ layer, lever }: Grip, touch: boolean): Drag {
    const { canvas, layout, rig, playback, intent } = this.parts;
    const { position } = this;
    const perPixel = rig.span() / canvas.clientHeight / lever;
    let pull = 0;
    const option = () => twistOption(layout, this.picture?.options ?? [], layer, pull);
    playback.finish();
    return {
      move: (dx) => {
        pull = dx * perPixel;
        if (position === this.position) playback.hold(layer, draggedAngle(pull, option()));
      },
      end: (cancelled) => {
        const move = option()?.move;
        const result = cancelled || position !== this.position ? 'back' : released(pull, option());
        playback.release(result === 'play');
        if (move && result === 'play') intent({ kind: 'play', move });
        if (move && result === 'refused') intent({ kind: 'choose', move, touch });
      },
    };
  }

  private find({ x, y }: Spot): { cell: number; option: Option | undefined } | null {
    const { layout, rig, playback } = this.parts;
    const hit = this.picture && pick(layout, this.picture.cells, rig.ray(x, y));
    if (!hit) return null;
    const options = playback.holding ? [] : this.picture?.options;
    return { cell: hit.cell, option: options?.find(({ target }) => target === hit.target) };
  }

  private point(cell: number | null, move: string | null): void {
    const pointing = cell === null ? '' : `${cell} ${move}`;
    if (pointing === this.pointing) return;
    this.pointing = pointing;
    this.parts.intent({ kind: 'point', cell, move });
  }
}
