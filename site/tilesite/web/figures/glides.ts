import { keeperOf } from "../article/keeping";

for (const figure of document.querySelectorAll<HTMLElement>(".figure-glides")) {
  const slider = figure.querySelector("input") as HTMLInputElement;
  slider.addEventListener("input", () => {
    figure.style.setProperty("--done", String(slider.valueAsNumber / 100));
  });
  keeperOf(figure);
}
