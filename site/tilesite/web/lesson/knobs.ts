/** The controls `rule`, `density` and `tiling` under a board. */

import { figureBoard } from "../article/figure-board";
import type { LifeBoard } from "../board/life-board";
import { messageOf } from "../python/client";
import { find } from "../ui/elements";
import { language, phrase } from "../ui/words";
import { type Change, change } from "./changes";
import { densityOf, ruleAfter } from "./start";

type Knob = HTMLInputElement | HTMLSelectElement;

for (const root of document.querySelectorAll<HTMLElement>(".knobs")) work(root);

function work(root: HTMLElement): void {
  const board = root.closest("life-board") as LifeBoard;
  const figure = figureBoard(board);
  const named = (name: string) => root.querySelector<Knob>(`[name=${name}]`);
  const [rule, density, tiling] = ["rule", "density", "tiling"].map(named);
  const note = find(".note", root);
  /** For each knob, the number of the last thing asked of it that is not done yet. */
  const asked = new Map<Knob, number>();
  let askings = 0;

  const say = (text: string, blamed?: Knob) => {
    note.textContent = text;
    note.toggleAttribute("data-refused", Boolean(blamed));
    for (const knob of [rule, density, tiling]) {
      knob?.setAttribute("aria-invalid", String(knob === blamed));
    }
  };
  const showShare = () => {
    if (!density) return;
    const text = phrase("{percent}%", { percent: Number(density.value) });
    density.ariaValueText = find(".share", root).textContent = text;
  };
  const show = (knob: Knob | null, value?: string) => {
    if (knob && value && !asked.has(knob)) knob.value = value;
  };
  const showScene = () => {
    const fields = { ...figure.settings.fields, ...ruleAfter(figure.driver.history) };
    for (const { args } of figure.driver.wishes) {
      for (const [name, text] of Object.entries(args.fields)) {
        if (text && !(args.keep?.includes(name) && fields[name])) fields[name] = text;
      }
    }
    show(rule, fields.rule || (rule as HTMLInputElement | null)?.defaultValue);
    const soup = densityOf(fields);
    const share = Number.parseFloat(soup.replace(",", "."));
    show(density, soup && String(soup.includes("%") ? share : 100 * share));
    show(tiling, fields.tiling);
    showShare();
  };

  const changeOf = (knob: Knob): Change => {
    if (knob === density) return { fields: { soup: String(Number(knob.value) / 100), rle: "" } };
    if (knob instanceof HTMLSelectElement) {
      return JSON.parse(knob.selectedOptions[0].dataset.change ?? "");
    }
    return { fields: { rule: knob.value.trim() } };
  };

  const turn = (knob: Knob) => {
    const wanted = changeOf(knob);
    // Among a scene's fields, an empty rule would quietly mean Life.
    if (!knob.value.trim()) return say(phrase("The rule is empty. Life is B3/S23."), knob);
    const mine = ++askings;
    asked.set(knob, mine);
    const done = () => asked.get(knob) === mine && asked.delete(knob);
    const make = async () => {
      if (asked.get(knob) !== mine) return false;
      say((await change(figure, wanted)).map(language.translated).join(" "));
      done();
      return true;
    };
    const made = figure.driver.inTurn(make, { name: "restart", args: wanted }).catch((error) => {
      done();
      say(messageOf(error), knob);
      // A refused rule stays in its box to be mended, but the others must not say what is not so.
      if (knob !== rule) showScene();
      return false;
    });
    // A cover shows this very board. Others start again, to stay in step.
    for (const other of figure.together().map(figureBoard)) {
      if (other === figure) continue;
      const args = figure.edited.has(other) ? wanted : { fields: {} };
      other.driver
        .inTurn(async () => (await made) && change(other, args), { name: "restart", args })
        .catch((error) => other.status.tell(messageOf(error)));
    }
  };

  root.addEventListener("change", ({ target }) => turn(target as Knob));
  density?.addEventListener("input", showShare);
  board.onAct(({ name, args }) => name === "set_rule" && show(rule, args.rule));
  board.addEventListener("changed", () => {
    say("");
    showScene();
  });
  figure.driver.addEventListener("refusal", showScene);
  showScene();
}
