/** The clock that steps a board, or several in lockstep. */

export interface Player {
  /** Steps up to `generations`, giving up after about `seconds`; null lifts either limit. */
  advance(generations: number | null, seconds: number | null): Promise<unknown>;
  /** How many more generations may run before the player has to stop. */
  readonly remaining: number;
  readonly ready: boolean;
  readonly busy: boolean;
  /** While a recording stands in for Python, how many more generations it can give. */
  readonly recordedAhead?: number;
  showState(): void;
}

/** A recording takes no time to step, so it is given this pace for "as fast as possible". */
const RECORDED_FLAT_OUT = 60;

export class Playback extends EventTarget {
  readonly players = new Set<Player>();
  /** Generations a second; Infinity is as fast as possible. */
  speed = 10;
  /** Short, since the only way to stop the worker is to send it nothing more. */
  sliceSeconds = 0.03;
  /** A board that falls further behind than this drops the debt, and so never sprints. */
  debtSeconds = 0.1;
  /** What the reader asked for. It may have to wait for Python, or for the board to be seen. */
  playing = false;
  private seen = true;
  private slices = 0;
  private owed = 0;
  private lastTick = 0;
  private animation = 0;

  /** Still true while the last slice is on its way, so that "paused" means the board is still. */
  get running(): boolean {
    return this.due || this.slices > 0;
  }

  play(): void {
    this.playing = true;
    this.owed = 1;
    this.update();
  }

  pause(): void {
    this.playing = false;
    this.update();
  }

  set visible(seen: boolean) {
    this.seen = seen;
    this.update();
  }

  /** Starts or stops the clock to suit the players as they now are. */
  update(): void {
    cancelAnimationFrame(this.animation);
    this.lastTick = performance.now();
    if (this.due) this.animation = requestAnimationFrame(this.tick);
    this.announce();
  }

  /** It would be running, if Python were there. */
  get starved(): boolean {
    return this.playing && this.seen && this.recordedAhead === 0;
  }

  private get recordedAhead(): number {
    return Math.min(...[...this.players].map((player) => player.recordedAhead ?? Infinity));
  }

  private get pace(): number {
    const recorded = [...this.players].some((player) => player.recordedAhead !== undefined);
    return recorded && this.speed === Infinity ? RECORDED_FLAT_OUT : this.speed;
  }

  private get due(): boolean {
    const ready = [...this.players].every((player) => player.ready && !player.busy);
    return this.playing && this.seen && ready && !this.starved;
  }

  private announce(): void {
    for (const player of this.players) player.showState();
    this.dispatchEvent(new Event("change"));
  }

  private readonly tick = (): void => {
    if (!this.due) return;
    this.animation = requestAnimationFrame(this.tick);
    const now = performance.now();
    const { pace } = this;
    const earned = ((now - this.lastTick) / 1000) * pace;
    this.lastTick = now;
    if (pace === Infinity) {
      this.owed = 0;
      this.keepBusy();
      return;
    }
    this.owed = Math.min(this.owed + earned, 1.5 + pace * this.debtSeconds);
    if (this.owed >= 1 && this.slices === 0) {
      this.slice(Math.floor(this.owed));
      this.owed %= 1;
    }
  };

  /** A second slice waits in the worker's queue, so that it never idles while we draw. */
  private keepBusy(): void {
    while (this.due && this.pace === Infinity && this.slices < 2 && !document.hidden) {
      this.slice(null);
    }
  }

  private async slice(generations: number | null): Promise<void> {
    const players = [...this.players];
    const remaining = Math.min(this.recordedAhead, ...players.map((player) => player.remaining));
    const count = remaining === Infinity ? generations : Math.min(generations ?? 1, remaining);
    // A time limit would let boards that run together drift apart.
    const seconds = players.length === 1 ? this.sliceSeconds : null;
    this.slices++;
    await Promise.all(players.map((player) => player.advance(count, seconds)));
    this.slices--;
    if (players.some((player) => player.remaining === 0)) this.dispatchEvent(new Event("end"));
    this.keepBusy();
    if (!this.running) this.announce();
  }
}
