/** Badges on moves. They are the page's own elements over the canvas, so their text stays sharp. */
import { type Camera, Vector3 } from 'three';
import type { Option, Step } from '../api/types';
import { type Badge, badgeClass } from '../board/marks';
import { centreOf, heightOf, type Layout } from './layout';
import type { Point } from './maths';
import { tabOf } from './picking';

/** Where a badge goes, and the sign before its text. Two layers turned together have no place. */
function placeOf(layout: Layout, step: Step, yaw: number): [Point, string] | null {
  const cage = layout.kind === 'cage';
  if (step.landing !== null) {
    if (cage) return [tabOf(step.landing % 8).toArray(), ''];
    const [x, y, z] = centreOf(layout, step.landing);
    return [[x, layout.kind === 'pegs' ? layout.mouth - 0.3 : y, z], ''];
  }
  const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)];
  if (step.kind === 'flip') return [[0, 1.6, 0], '⇅ '];
  const turned = step.quarter_turns.flatMap((turns, layer) => (turns ? [layer] : []));
  const [layer] = turned;
  if (layer === undefined || turned.length > 1) return null;
  // Clockwise from above takes the near side to the left.
  const way = -Math.sign(step.quarter_turns[layer] ?? 0);
  const out = way * layout.half * (Math.abs(sin) + Math.abs(cos)) * 0.92;
  const y = heightOf(layout, layer) - (cage ? 0 : 0.9);
  return [[out * cos, y, -out * sin], way < 0 ? '← ' : '→ '];
}

/** A slot has room for one badge: that of the colour in hand, if there is a choice. */
function oneEach(badges: readonly Badge[], options: readonly Option[]): Badge[] {
  const offered = (badge: Badge) => options.some(({ move }) => move === badge.step.move);
  return badges.filter((badge) => {
    const { landing } = badge.step;
    const rivals = badges.filter(({ step }) => step.landing === landing);
    return landing === null || badge === (rivals.find(offered) ?? rivals[0]);
  });
}

export class Badges {
  private readonly layer = document.createElement('div');

  constructor(
    private readonly layout: Layout,
    canvas: HTMLElement,
  ) {
    this.layer.className = `scene-badges ${layout.kind}`;
    this.layer.setAttribute('aria-hidden', 'true');
    canvas.after(this.layer);
  }

  update(badges: readonly Badge[], options: readonly Option[], camera: Camera, yaw: number): void {
    const marks = oneEach(badges, options).flatMap((badge) => {
      const place = placeOf(this.layout, badge.step, yaw);
      if (!place) return [];
      const { x, y } = new Vector3(...place[0]).project(camera);
      const mark = document.createElement('span');
      mark.className = `${badgeClass(badge)} ${badge.step.kind}-move`;
      mark.dataset.badge = badge.step.move;
      mark.textContent = place[1] + badge.text;
      mark.style.left = `${50 + 50 * x}%`;
      mark.style.top = `max(var(--highest), ${50 - 50 * y}%)`;
      return [mark];
    });
    this.layer.replaceChildren(...marks);
  }

  dispose(): void {
    this.layer.remove();
  }
}
