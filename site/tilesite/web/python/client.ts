/** The page's side of the worker: calls what `tilelife.live` offers, by name. */

import { language, type Wording } from "../ui/words";
import type { ClassName, FunctionName, Given, Methods, ResultOf, Taking } from "./calls";
import type { Classes, Functions } from "./declarations";
import type { Order, Reply, Request, Runtime } from "./messages";
import { runtime, whyUnfit } from "./site";

/** A slow line may take any time. Python is given up only when nothing arrives for this long. */
const STALL_SECONDS = 120;

/** Python refused the input. The message names the cause and is meant for the reader. */
export class Mistake extends Error {}

/** The worker could not start, or has died, and its objects with it. */
export class WorkerLost extends Error {}

interface Pending {
  order: Order;
  resolve(value: unknown): void;
  reject(error: Error): void;
}

class Connection {
  private readonly worker: Worker;
  private readonly pending = new Map<number, Pending>();
  private deadline = 0;
  private sent = 0;
  started = false;
  lost: WorkerLost | null = null;

  constructor(
    private readonly python: Python,
    start: Runtime,
  ) {
    this.worker = new Worker(start.worker, { type: "module" });
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.receive(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.fail(event.message || "The worker's script could not be loaded.");
    };
    this.wait();
    this.worker.postMessage({ start } satisfies Request);
  }

  send<T>(order: Order): Promise<T> {
    if (this.lost) return Promise.reject(this.lost);
    return new Promise((resolve, reject) => {
      const id = this.sent++;
      this.pending.set(id, { order, resolve, reject });
      if (this.started && this.pending.size === 1) this.wait();
      this.worker.postMessage({ id, order } satisfies Request);
    });
  }

  /** Allows so long for the start, and afterwards for the order whose turn it is. */
  private wait(): void {
    clearTimeout(this.deadline);
    const [current] = this.pending.values();
    const seconds = this.started
      ? current && this.python.secondsFor?.(current.order)
      : STALL_SECONDS;
    const text = this.started
      ? "The code ran for more than {count} seconds."
      : "Nothing arrived for {count} seconds.";
    const giveUp = () => this.fail({ text, values: {}, words: { count: `${seconds}` } });
    if (seconds) this.deadline = window.setTimeout(giveUp, seconds * 1000);
  }

  private receive(reply: Reply): void {
    if ("failed" in reply) {
      this.fail(reply.failed);
    } else if ("loading" in reply) {
      if (!this.started) this.wait();
    } else if ("started" in reply) {
      this.started = true;
      this.wait();
      this.python.dispatchEvent(new Event("start"));
    } else if ("printed" in reply) {
      this.python.dispatchEvent(new CustomEvent("print", { detail: reply.printed }));
    } else {
      const pending = this.pending.get(reply.id);
      this.pending.delete(reply.id);
      this.wait();
      if (!("error" in reply)) pending?.resolve(reply.value);
      else pending?.reject(new (reply.mistake ? Mistake : Error)(language.translated(reply.error)));
    }
  }

  private fail(cause: Wording): void {
    const text = this.started ? "Python stopped. {cause}" : "Python could not start. {cause}";
    this.end(new WorkerLost(language.translated({ text, values: {}, words: { cause } })));
  }

  end(loss: WorkerLost): void {
    if (this.lost) return;
    this.lost = loss;
    clearTimeout(this.deadline);
    this.worker.terminate();
    for (const pending of this.pending.values()) pending.reject(this.lost);
    this.pending.clear();
    if (this.started) this.python.dispatchEvent(new CustomEvent("crash", { detail: this.lost }));
  }
}

/** A Python object that lives in the worker until it is closed. */
export class Remote<Calls> {
  constructor(
    private readonly connection: Connection,
    private readonly handle: number,
  ) {}

  call<Name extends keyof Calls & string>(
    name: Name,
    ...[given]: Given<Calls[Name]>
  ): Promise<ResultOf<Calls[Name]>> {
    return this.connection.send({ handle: this.handle, name, arguments: given ?? {} });
  }

  /** Calls a function with a part of this object, as the argument of the same name. */
  lend<Part extends string, Name extends Taking<Functions, Part>>(
    part: Part,
    name: Name,
    ...[given]: Given<Functions[Name], Part>
  ): Promise<ResultOf<Functions[Name]>> {
    return this.connection.send(this.orderWith(part, name, given));
  }

  /** The same for a class. */
  async start<Part extends string, Name extends Taking<Classes, Part>>(
    part: Part,
    name: Name,
    ...[given]: Given<Classes[Name], Part>
  ): Promise<Remote<Methods<Name>>> {
    const handle = await this.connection.send<number>(this.orderWith(part, name, given));
    return new Remote(this.connection, handle);
  }

  close(): void {
    // A lost worker has already let go of everything.
    this.connection.send({ handle: this.handle, name: null, arguments: {} }).catch(() => {});
  }

  private orderWith(part: string, name: string, given?: object): Order {
    return { handle: null, name, arguments: { ...given, [part]: { $handle: this.handle, part } } };
  }
}

/** Fires `start` when a worker is up, and `crash` with the loss. The next call starts a new one. */
export class Python extends EventTarget {
  protected connection: Connection | null = null;
  protected runtime = runtime;
  /** How long an order may take before the worker is ended. */
  secondsFor?: (order: Order) => number;

  get running(): boolean {
    return Boolean(this.connection?.started && !this.connection.lost);
  }

  /** Calls `tilelife.live.<name>`, as in `python.call("readings.table", { rule })`. */
  async call<Name extends FunctionName>(
    name: Name,
    ...[given]: Given<Functions[Name]>
  ): Promise<ResultOf<Functions[Name]>> {
    return this.connect().send({ handle: null, name, arguments: given ?? {} });
  }

  /** Makes an instance of the class `tilelife.live.<name>`. */
  async open<Name extends ClassName>(
    name: Name,
    given: Classes[Name]["arguments"],
  ): Promise<Remote<Methods<Name>>> {
    const connection = this.connect();
    return new Remote(connection, await connection.send({ handle: null, name, arguments: given }));
  }

  private connect(): Connection {
    const reason = whyUnfit();
    if (reason) throw new WorkerLost(reason);
    if (!this.connection || this.connection.lost)
      this.connection = new Connection(this, this.runtime());
    return this.connection;
  }
}

export const python = new Python();

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
