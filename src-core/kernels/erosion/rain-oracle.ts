import { clamp } from '../../maths';
import type { Catchment, Rain } from './rain';
import * as rules from './rain-rules.as';

/** The kernel's lanes. All of these droplets read the land before any of them changes it. */
const TOGETHER = 4;

/** The cubic B-spline, which is so nearly a bell that a droplet's footprint is round. */
function weightsAt(t: number): number[] {
  const s = 1 - t;
  return [(s * s * s) / 6, 2 / 3 + t * t * (t / 2 - 1), 2 / 3 + s * s * (s / 2 - 1), (t * t * t) / 6];
}

function slopesAt(t: number): number[] {
  const s = 1 - t;
  return [(-s * s) / 2, t * (1.5 * t - 2), s * (2 - 1.5 * s), (t * t) / 2];
}

class Droplet {
  private headingX = 0;
  private headingZ = 0;
  private speed = 0;
  private carried = 0;
  private level = NaN;
  private corner = 0;
  private across: number[] = [];
  private down: number[] = [];
  private steepness = 0;
  private taken = 0;
  private levelling = 0;

  constructor(
    private readonly land: Catchment,
    private x: number,
    private z: number,
  ) {}

  isOnLand(): boolean {
    return Math.min(this.x, this.z) >= 1 && this.x < this.land.width - 2 && this.z < this.land.height - 2;
  }

  feelLand(): void {
    const { width, heights, before, pace, usualFall } = this.land;
    const [column, row] = [Math.floor(this.x), Math.floor(this.z)];
    const [across, down] = [weightsAt(this.x - column), weightsAt(this.z - row)];
    const [eastward, southward] = [slopesAt(this.x - column), slopesAt(this.z - row)];
    this.corner = (row - 1) * width + column - 1;
    this.across = across;
    this.down = down;
    let [level, worn, slopeX, slopeZ] = [0, 0, 0, 0];
    for (let j = 0; j < 4; j++) {
      for (let i = 0, at = this.corner + j * width; i < 4; i++, at++) {
        level += across[i] * down[j] * heights[at];
        worn += across[i] * down[j] * (before[at] - heights[at]);
        slopeX += eastward[i] * down[j] * heights[at];
        slopeZ += across[i] * southward[j] * heights[at];
      }
    }
    const ahead = -slopeX * pace[0] * this.headingX - slopeZ * pace[1] * this.headingZ;
    const x = this.headingX * rules.INERTIA * usualFall - slopeX * pace[0];
    const z = this.headingZ * rules.INERTIA * usualFall - slopeZ * pace[1];
    const length = Math.sqrt(1e-20 + x * x + z * z);
    this.headingX = x / length;
    this.headingZ = z / length;
    this.trade(Number.isNaN(this.level) ? 0 : this.level - level, ahead, worn);
    this.level = level;
  }

  /** It digs nothing where the slope eases, which would leave a pool, and drops its load only where it is slow. */
  private trade(fall: number, ahead: number, worn: number): void {
    const { usualFall } = this.land;
    this.speed += (fall - this.speed) * rules.RESPONSE;
    this.steepness = this.speed > 0 ? this.speed / (this.speed + usualFall) : 0;
    const spare = this.steepness * rules.CAPACITY - this.carried;
    const mostDropped = Math.min(usualFall / 4, rules.MOST_DROPPED);
    const mostDug = Math.max(Math.min(fall, ahead) - 0.4 * Math.max(this.speed, 0), 0);
    this.taken =
      spare > 0
        ? Math.min(spare * rules.PICKUP * clamp(1 - worn / rules.DEEPEST, 0, 1), mostDug)
        : Math.max(spare * rules.SETTLING, -mostDropped) * Math.max(1 - 3 * this.steepness, 0);
    this.levelling =
      rules.CREEP * Math.min(10 * this.carried, 1) + (rules.SPREADING * Math.max(-this.taken, 0)) / mostDropped;
    this.carried += this.taken;
  }

  markLandAndMove(): void {
    const { width, heights, passed, pace } = this.land;
    for (let j = 0; j < 4; j++) {
      for (let i = 0, at = this.corner + j * width; i < 4; i++, at++) {
        const weight = this.across[i] * this.down[j];
        heights[at] += weight * (this.levelling * (this.level - heights[at]) - this.taken);
        passed[at] += weight * this.steepness;
      }
    }
    this.x += this.headingX * pace[0];
    this.z += this.headingZ * pace[1];
  }
}

export const rainOracle: Rain = (land, starts) => {
  for (let first = 0; first < starts.length; first += 2 * TOGETHER) {
    const group: Droplet[] = [];
    for (let i = first; i < Math.min(first + 2 * TOGETHER, starts.length); i += 2) {
      group.push(new Droplet(land, starts[i], starts[i + 1]));
    }
    for (let step = 0; step < rules.STEPS; step++) {
      for (const droplet of group) if (droplet.isOnLand()) droplet.feelLand();
      for (const droplet of group) if (droplet.isOnLand()) droplet.markLandAndMove();
    }
  }
};
