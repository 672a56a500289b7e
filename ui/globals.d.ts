// What the page has besides the standard: NiceGUI's globals and the game's own, as far as the scripts use them.
interface Engine {
  readyState: string;
  transport: { name: string };
  on(event: "packet", listener: (packet: { type: string }) => void): void;
  close(): void;
}

interface Manager {
  engine: Engine;
  opts: { query: { next_message_id: number }; upgrade?: boolean };
  on(event: string, listener: () => void): void;
  reconnectionDelay(ms: number): Manager;
  reconnectionDelayMax(ms: number): Manager;
  timeout(ms: number | false): Manager;
}

interface Socket {
  connected: boolean;
  io: Manager;
  on(event: string, listener: () => void): void;
  onAny(listener: () => void): void;
  onAnyOutgoing(listener: (event: string, message: unknown) => void): void;
  emit(event: string, message: unknown): void;
  connect(): Socket;
  disconnect(): Socket;
}

interface CloseWatcher extends EventTarget {
  destroy(): void;
}

interface Window {
  CloseWatcher?: new () => CloseWatcher;
  Vue: { h(tag: string, props: object, children?: unknown): unknown };
  ginRummy: {
    calls: Record<string, (...facts: never[]) => unknown>;
    features: ((tell: (name: string, value: unknown) => void) => void)[];
    keepAwake(wanted: boolean): void;
    notify(text: string, passing?: boolean): void;
    play(sound: string): void;
    root: URL;
    cardTable(node: HTMLElement, send: (...order: unknown[]) => void): import("./table/board/card-table.js").CardTable;
  };
  ginPreferences: {
    current: Record<"sound" | "spoken" | "faceToFace", boolean> & Record<"deck" | "sort" | "secondSort", string>;
    prefer(name: string, value: unknown): void;
  };
  /** Set by tests that would otherwise wait out the shield at every press. */
  ginStrayTimes?: { double: number; reaction: number };
  socket: Socket;
  nextMessageId: number;
}

interface Navigator {
  /** Safari's mark of a home-screen app. */
  standalone?: boolean;
}
