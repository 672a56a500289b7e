// Checks a finished hand's deck against its seal, and against the cards that this browser was shown.
import { inMelds } from "./order.js";
import { sha256 } from "./sha256.js";
import { recall, remember } from "./shelf.js";

export class SealCheck {
  #noted = null; // { seal, dealt: [first place in the deck, cards], seen: { place: card }, broken }

  constructor(table) {
    this.table = table;
  }

  /** Call with every state. Gives the name of the verdict once the hand is over. */
  follow(state, sameHand) {
    if (!state.seal) return null;
    const before = JSON.stringify(this.#noted);
    if (sameHand && this.#noted) this.#noted.broken ||= this.#noted.seal !== state.seal;
    else this.#noted = [this.#noted, recall("seals", this.table)].find((noted) => noted?.seal === state.seal);
    if (state.proof) return this.#verdict(state.proof);
    const noted = (this.#noted ??= { seal: state.seal, seen: {}, broken: false });
    noted.seen ??= {};
    const hand = inMelds(state.near.groups).map(({ card }) => card);
    if (state.step === 0) {
      noted.dealt ??= [state.dealer === "near" ? hand.length : 0, hand];
      noted.seen[2 * hand.length] ??= state.pile;
    }
    if (state.last === "near draw") noted.seen[51 - state.stock] ??= state.drawn;
    if (JSON.stringify(noted) !== before) remember("seals", this.table, noted);
    return null;
  }

  #verdict(proof) {
    if (!this.#noted) return "sealUnseen";
    const { seal, dealt, seen, broken } = this.#noted;
    const deck = proof.split(":")[1].split(" ");
    const [first, hand] = dealt ?? [0, []];
    const honest =
      !broken &&
      sha256(proof) === seal &&
      deck.length === 52 &&
      new Set(deck).size === 52 &&
      hand.every((card) => deck.slice(first, first + hand.length).includes(card)) &&
      Object.entries(seen ?? {}).every(([place, card]) => deck[place] === card);
    return !honest ? "sealBad" : dealt ? "sealGood" : "sealLate";
  }
}
