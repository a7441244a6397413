/** Far out on the plane the camera counts from a cell near it, whose place is known exactly. */

import { Lattice } from "../board/lattice";
import type { LifeBoard } from "../board/life-board";
import { oneAtATime } from "../ui/one-at-a-time";
import { statusOf } from "./status";

/** As in `tilelife.live.workbench.view_origin`, in cells. */
const NEAR_ORIGIN = 2 ** 34;
/** Further than this from the view origin, a float would soon be wrong by a pixel. */
const FURTHEST_PIXELS = 2 ** 44;

export class ViewOrigin {
  private cell = [0n, 0n];

  constructor(private readonly board: LifeBoard) {
    board.addEventListener("frame", () => this.catchUp());
  }

  get isAway(): boolean {
    return this.cell.some(Boolean);
  }

  /** Its i and j, for a link. */
  get spelled(): string[] {
    return this.isAway ? this.cell.map(String) : [];
  }

  async moveTo([i = "0", j = "0"]: string[]): Promise<void> {
    if (this.cell.join() !== [i, j].join()) await this.board.act("set_view_origin", { i, j });
  }

  /** Call when the camera has moved. */
  readonly stayNear = oneAtATime(async () => {
    const { camera, ready } = this.board;
    const isTooFar = Math.hypot(camera.x, camera.y) * camera.scale > FURTHEST_PIXELS;
    const lattice = ready && (isTooFar || this.isAway) && this.lattice;
    if (!lattice) return;
    const offsets = lattice.toLattice([camera.x, camera.y]);
    const here = this.cell.map((it, axis) => it + BigInt(Math.round(offsets[axis])));
    if (isTooFar) await this.moveTo(here.map(String));
    else if (here.every((it) => Math.abs(Number(it)) < NEAR_ORIGIN / 2)) await this.moveTo([]);
  });

  private get lattice(): Lattice | null {
    const { geometry } = this.board;
    return geometry?.kind === "periodic" && !geometry.surface.size ? new Lattice(geometry) : null;
  }

  /** Python says where the view origin is. The camera is renumbered so that it shows the same place. */
  private catchUp(): void {
    const cell = statusOf(this.board).viewOrigin.map(BigInt);
    const [di, dj] = cell.map((it, axis) => Number(it - this.cell[axis]));
    this.cell = cell;
    const [dx, dy] = (di || dj) && this.lattice ? this.lattice.toWorld(di, dj) : [0, 0];
    this.board.camera.x -= dx;
    this.board.camera.y -= dy;
  }
}
