import { figureBoard } from "../article/figure-board";
import { watchMotion } from "../article/motion";
import type { LifeBoard } from "../board/life-board";
import type { PeriodicGeometry } from "../board/types";
import { labels, moveTags } from "../logic/labels";
import { Lens } from "../logic/lens";
import type { MachineSettings } from "../logic/machine";
import { MachinePainter } from "../logic/painter";
import { SwitchPanel } from "../logic/panel";

/** In generations a second: with ships in close view, and with no change on its way. */
const [FOLLOWING, IDLING] = [12, 36];

/** The closer the view, the slower the clock. */
function keepPace(
  board: LifeBoard,
  machine: MachineSettings,
  lens: Lens,
  panel: SwitchPanel,
): void {
  const { playback } = board;
  const choose = () => {
    const flatOut = machine.speed ?? IDLING;
    const most = panel.progress < 1 ? flatOut : Math.min(flatOut, IDLING);
    playback.speed = most * Math.min(1, FOLLOWING / most) ** Math.sqrt(lens.closeness);
  };
  // A slow device shows fewer frames, and the answer still comes on time.
  Object.assign(playback, { sliceSeconds: 0.15, debtSeconds: 0.4 });
  for (const type of ["framed", "acted"]) board.addEventListener(type, choose);
  choose();
}

for (const board of document.querySelectorAll<LifeBoard>(".figure-logic life-board")) {
  const figure = figureBoard(board);
  const machine = figure.settings as MachineSettings;
  const panel = new SwitchPanel(figure, machine);
  board.painterFor = async (geometry) =>
    new MachinePainter(geometry as PeriodicGeometry, machine, () => panel.row);
  board.overlays.add(labels(board, machine));
  moveTags(board, machine);
  keepPace(board, machine, new Lens(figure, machine), panel);
  figure.frameView();
  const start = () => watchMotion(board.playback, true);
  if (machine.playsWithPython) board.addEventListener("session", start, { once: true });
}
