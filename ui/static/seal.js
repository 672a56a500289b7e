// Checks a finished hand's deck against its seal, and against the cards that this browser was shown.
import { inMelds } from "../table/board/hand.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { recall, remember } from "./shelf.js";

const DEALT = 10; // to each player; the next card is the upcard, or the first player's eleventh
const SAME_CARDS = 9; // two deals share this many about once in a million

export class SealCheck {
  #noted = null; // { seal, dealt: [first place in the deck, cards], seen: { place: card }, held, over, broken }

  constructor(table) {
    this.table = table;
  }

  /** Call with every state. Gives the name of the verdict once the hand is over. */
  follow(state, sameHand) {
    if (!state.seal) return null;
    const before = JSON.stringify(this.#noted);
    const hand = inMelds(state.near.groups).map(({ card }) => card);
    if (sameHand && this.#noted) Object.assign(this.#noted, { seal: state.seal, broken: this.#noted.broken || this.#noted.seal !== state.seal });
    else this.#noted = this.#recalled(state, hand);
    if (state.proof) {
      if (this.#noted && !this.#noted.over) remember("seals", this.table, Object.assign(this.#noted, { over: true }));
      return this.#verdict(state.proof);
    }
    const noted = (this.#noted ??= { seal: state.seal, seen: {}, broken: false });
    noted.seen ??= {};
    Object.assign(noted, { held: hand, over: false });
    if (state.step === 0) {
      noted.dealt ??= [state.dealer === "near" ? DEALT : 0, hand];
      if (state.pile) noted.seen[2 * DEALT] ??= state.pile;
    }
    if (state.knockCard) noted.seen[51] ??= state.knockCard;
    if (state.last === "near draw") noted.seen[51 - state.stock] ??= state.drawn;
    if (JSON.stringify(noted) !== before) remember("seals", this.table, noted);
    return null;
  }

  /** What this browser noted about the hand before a reload, or in another tab. */
  #recalled(state, hand) {
    const stored = recall("seals", this.table);
    const same = [stored, this.#noted].find((noted) => noted?.seal === state.seal);
    if (same || !stored || stored.over !== false) return same;
    // An unfinished hand has a new seal. That is right after New round, but not if play goes on with the same
    // cards. And a match saved here cannot get to the middle of another hand without this browser seeing it.
    const sameCards = hand.filter((card) => stored.held?.includes(card)).length >= SAME_CARDS;
    const unseenStart = state.step > 0 && !this.table.includes("/room/");
    return sameCards || unseenStart ? { seal: state.seal, seen: {}, broken: true } : undefined;
  }

  #verdict(proof) {
    if (!this.#noted) return "sealUnseen";
    const { seal, dealt, seen, broken } = this.#noted;
    const deck = proof.split(":")[1].split(" ");
    const [first, hand] = dealt ?? [0, []];
    const share = [...deck.slice(first, first + DEALT), ...(hand.length > DEALT ? [deck[2 * DEALT]] : [])];
    const honest =
      !broken &&
      bytesToHex(sha256(utf8ToBytes(proof))) === seal &&
      deck.length === 52 &&
      new Set(deck).size === 52 &&
      hand.every((card) => share.includes(card)) &&
      Object.entries(seen ?? {}).every(([place, card]) => deck[place] === card);
    return !honest ? "sealBad" : dealt ? "sealGood" : "sealLate";
  }
}
