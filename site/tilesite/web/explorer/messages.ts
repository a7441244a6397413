/** What the explorer tells the reader: a line of news, a mistake, or a task's progress. */

import { Mistake, messageOf, WorkerLost } from "../python/client";
import { find, write } from "../ui/elements";
import type { Task } from "./api";
import { Notes } from "./notes";

/** Mistakes this close together come of one action, and a later one takes their place. */
const TOGETHER_SECONDS = 1;
/** Quick tasks finish before their bar would appear, and so do not flicker. */
export const QUIET_SECONDS = 0.15;

export class Messages {
  readonly notes = new Notes();
  private readonly bar = find("#task");
  private gathered: Promise<void>[] | null = null;
  private current: { stopped: boolean } | null = null;

  constructor() {
    find("button", this.bar).addEventListener("click", () => this.stop());
  }

  /** Gives a function that takes it back. */
  say(text: string): () => void {
    this.notes.add(asSentence(text), false);
    return () => this.notes.remove(asSentence(text));
  }

  /** It stays until it is dismissed, or until the board has changed after all. */
  complain(text: string): void {
    this.notes.forgive(TOGETHER_SECONDS);
    this.notes.add(asSentence(text), true);
  }

  attempt(work: () => unknown): Promise<void> {
    const tried = this.tell(work);
    this.gathered?.push(tried);
    return tried;
  }

  /** Ends when everything that `begin` attempts has. */
  attemptsOf(begin: () => unknown): Promise<unknown> {
    const gathered: Promise<void>[] = [];
    this.gathered = gathered;
    this.attempt(begin);
    this.gathered = null;
    return Promise.all(gathered);
  }

  private async tell(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      // The recovery speaks for a lost worker.
      if (error instanceof WorkerLost) return;
      if (!(error instanceof Mistake)) console.error(error);
      this.complain(messageOf(error));
    }
  }

  async task(work: (task: Task) => Promise<unknown>): Promise<void> {
    this.stop();
    const progress = find<HTMLProgressElement>("progress", this.bar);
    const task = {
      stopped: false,
      report: (text: string, share?: number) => {
        if (task.stopped) return;
        write(find("span", this.bar), text);
        if (share === undefined) progress.removeAttribute("value");
        else progress.value = share;
      },
    };
    this.current = task;
    task.report("Working");
    const showing = setTimeout(() => {
      if (!task.stopped) this.bar.hidden = false;
    }, QUIET_SECONDS * 1000);
    await this.attempt(() => work(task));
    clearTimeout(showing);
    if (this.current === task) this.stop();
  }

  /** Says whether there was a task to stop. */
  stop(): boolean {
    const task = this.current;
    if (task) task.stopped = true;
    this.current = null;
    this.bar.hidden = true;
    return task !== null;
  }
}

/** Python's messages may begin in lower case. One that begins with a name, as k2-001, stays so. */
function asSentence(text: string): string {
  const capital = text.replace(/^[a-z](?=[a-z]*[ ,:])/, (letter) => letter.toUpperCase());
  return /[.?!…]$/.test(capital) ? capital : `${capital}.`;
}
