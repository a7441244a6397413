import type { LifeBoard } from "../board/life-board";
import type { Rect } from "../board/types";
import { reducedMotion } from "../ui/stillness";

/** The camera covers about two thirds of the way to the pattern in this time. */
const LAG_SECONDS = { running: 1.2, stepped: 0.25 };

/** Keeps a moving pattern in view, lagging enough that the tiles slide by without a jolt. */
export function follow(board: LifeBoard, runningLag = LAG_SECONDS.running): void {
  const { camera } = board;
  board.addEventListener("geometry", () => board.painter?.chase?.(true));
  let extent: Rect | null = null;
  let stepped = false;
  let asked = 0;
  let last = 0;
  let gliding = 0;

  /** Goes this share of the way, or further if the pattern would be left out. Gives the rest. */
  const approach = ([left, bottom, right, top]: Rect, share: number) => {
    const lag = (from: number, low: number, high: number, pixels: number) => {
      const room = Math.max(0, pixels / camera.scale - (high - low)) / 2;
      const behind = ((low + high) / 2 - from) * (1 - share);
      return room ? Math.max(-room, Math.min(room, behind)) : behind;
    };
    const [x, y] = [
      lag(camera.x, left, right, camera.width),
      lag(camera.y, bottom, top, camera.height),
    ];
    [camera.x, camera.y] = [(left + right) / 2 - x, (bottom + top) / 2 - y];
    board.redraw();
    return Math.hypot(x, y) * camera.scale;
  };

  const glide = () => {
    const now = performance.now();
    const seconds = Math.min(now - last, 100) / 1000;
    const { running } = board.playback;
    [last, gliding] = [now, 0];
    if (!extent || !(running || stepped)) return;
    const lag = running ? runningLag : reducedMotion.matches ? 0 : LAG_SECONDS.stepped;
    if (approach(extent, lag ? 1 - Math.exp(-seconds / lag) : 1) < 0.5) stepped = false;
    gliding = requestAnimationFrame(glide);
  };
  const forget = () => {
    extent = null;
    asked++;
  };

  board.onAct(async ({ name }) => {
    // The view stays still under a reader who is drawing.
    if (name === "toggle" || name === "paint") return;
    if (name !== "advance") return forget();
    const [turn, byHand] = [asked, !board.playback.running];
    const found = await board.ask("extent").catch(() => null);
    if (turn !== asked) return;
    [extent, stepped] = [found, byHand];
    if (!gliding) glide();
  });
  board.addEventListener("geometry", forget);
  board.addEventListener("framed", () => extent && approach(extent, 1));
}
