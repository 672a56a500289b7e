// What the page around the board lends it.
import type { Banner } from "../../shell/scripts/banner.js";
import type { CardTable } from "./card-table.js";
import type { Point } from "./layout.js";
import type { Pieces } from "./pieces.js";
import type { BoardState } from "./state";

interface Grip {
  pick(target: EventTarget | null): string | undefined;
  lift(key: string): void;
  drop(key: string, point: Point | null): void;
}

export interface Page {
  banner: Banner;
  remember(name: string, table: string, value: unknown): void;
  recall(name: string, table: string): unknown;
  keepAwake(wanted: boolean): void;
  celebrate(table: HTMLElement, occasion: string): void;
  watchKeys(board: CardTable): void;
  keepFocus(board: CardTable): void;
  Drag: new (area: HTMLElement, pieces: Pieces, grip: Grip) => { carrying: string | null; cancel(): void };
  SealCheck: new (table: string) => { table: string; follow(state: BoardState, sameHand: boolean): string | null };
}
