// The card table in the browser. It knows no rules: the state says what happened, and what can be done.
import { setCover, setQuery } from "../../shell/scripts/address.js";
import { connected } from "../../shell/scripts/connection.js";
import { carryOver, takeOver } from "../../shell/scripts/handover.js";
import { screenChanged } from "../../shell/scripts/input.js";
import { dismiss, dismissIfPassing, notify } from "../../shell/scripts/messages.js";
import { describe } from "../../shell/scripts/nodes.js";
import { cardsOf } from "../../shell/scripts/suits.js";
import { fill, words } from "../../shell/scripts/words.js";
import { canAsk, showBadges } from "./badges.js";
import { canMove, endsTurn, MOVES, meant, proposed, reasonAgainst } from "./controls.js";
import { Fittings } from "./fittings.js";
import { arranged, inMelds, moved, ORDERS } from "./hand.js";
import { ASPECT, centreOf, slotAt, within } from "./layout.js";
import { Outbox } from "./outbox.js";
import { calm, Pieces } from "./pieces.js";
import { nameOf, plan } from "./plan.js";
import { moodOf, Showdown } from "./showdown.js";
import { timeline } from "./timeline.js";
import { boxOf, turnTable } from "./turning.js";
import { Voice } from "./voice.js";

/** @typedef {import("./state").BoardState} BoardState */
/** @typedef {import("./outbox.js").Order} Order */

const DROP_MARGIN = 28;
const ANSWER_MS = 1000; // a screen that comes later than this is a surprise, even if it was asked for
const { current: preferences, prefer } = window.ginPreferences;

/** @param {BoardState} state */
const placeOf = ({ seat, dealer, step, stock, pile, seal }) =>
  JSON.stringify([location.pathname, seat, dealer, step, stock, pile, seal]);
const reloaded = () =>
  performance.getEntriesByType("navigation").some((entry) => "type" in entry && entry.type === "reload");

/** @param {BoardState} state */
const holding = ({ near }) =>
  inMelds(near?.groups)
    .map(({ card }) => card)
    .sort()
    .join();

/**
 * @param {EventTarget | null} target
 * @param {string} selector
 * @returns {DOMStringMap}
 */
const dataOf = (target, selector) =>
  /** @type {HTMLElement | undefined} */ (target instanceof Element && target.closest(selector))?.dataset ?? {};

export class CardTable {
  /** @type {BoardState} */
  state = {};
  /** Whether the focus has been anywhere, and so must be kept somewhere. */
  touched = false;
  /** @type {string[]} in the order in which they are held */
  #cards = [];
  /** @type {string | null} */
  #selected = null;
  /** @type {string | undefined} */
  #focused;
  #confirming = false; // Knock has selected the card
  /** @type {{ action: string, card: string } | null} a discard or a knock that waits for the card being picked up */
  #next = null;
  /** @type {number | null} the slot to which a card was dragged from a pile. It stays there in one's own order */
  #dropped = null;
  #asked = { at: -Infinity, position: 0 }; // when the player last asked the server for something
  /** The move that was waiting when the page reloaded. */
  #carriedOver = /** @type {Order | null | undefined} */ ([takeOver("move")].find(reloaded));
  /** @type {string | null} on the deal */
  #verdict = null;
  #page;
  #send;
  #outbox;
  #fittings;
  #pieces;
  #voice;
  #showdown;
  #drag;
  #seal;

  /**
   * @param {HTMLElement} board
   * @param {import("./page").Page} page
   * @param {(position: number, action: string, serial?: number) => void} send
   */
  constructor(board, page, send) {
    this.#page = page;
    this.#send = send;
    this.table = /** @type {HTMLElement} */ (board.closest(".table"));
    this.#outbox = new Outbox((...order) => {
      if (connected()) send(...order);
      return connected();
    });
    this.#fittings = new Fittings(board, this.table);
    this.#pieces = new Pieces(this.#fittings.zones);
    this.#voice = new Voice(board, this.table);
    this.#showdown = new Showdown(this.table, () => this.#pieces.hurry());
    this.#seal = new page.SealCheck(location.pathname.replace(/(\/computer)\/\w+$/, "$1"));
    this.#drag = new page.Drag(board, this.#pieces, {
      pick: (target) => this.#pick(target),
      lift: (key) => this.#lift(key),
      drop: (key, point) => this.#drop(key, point),
    });
    this.table.addEventListener("click", ({ target }) => this.#click(target));
    document.addEventListener("focusin", () => (this.touched = true));
    addEventListener("preferences", () => this.#render());
    addEventListener("resend", () => {
      this.#outbox.resend();
      this.#render();
    });
    addEventListener("pagehide", () => carryOver("move", this.#outbox.waiting ?? this.#carriedOver ?? null));
    const resized = new ResizeObserver(() => this.#render(false));
    for (const zone of Object.values(this.#fittings.zones)) resized.observe(zone);
    // Buttons and labels change without the state, as when an offer is withdrawn.
    new MutationObserver(() => page.keepFocus(this)).observe(this.table, { childList: true, subtree: true });
    page.watchKeys(this);
  }

  /** @param {BoardState} state */
  show(state) {
    const [before, pending] = [this.state, this.#outbox.pending];
    const isNew = state.position !== before.position;
    const reviewing = state.mode === "review" || before.mode === "review";
    const sameHand = !reviewing && state.hand === before.hand;
    const event = isNew && state.event;
    // A quick player chooses the discard while the drawn card is still on its way.
    const pickedUp = sameHand && isNew && pending?.picksUp && endsTurn(state);
    const [next, otherCards] = [pickedUp && this.#next, !pickedUp && holding(state) !== holding(before)];
    if (state.mode !== "over") this.#showdown.stop();
    if (otherCards || (!pickedUp && state.marked !== before.marked)) this.#selected = null;
    if (otherCards || !sameHand) this.#drag.cancel();
    if (isNew || (state.mode !== before.mode && !pending) || reviewing || !state.mode) this.#settle(Boolean(pickedUp));
    if (isNew || state.why !== before.why) dismissIfPassing();
    this.state = state;
    this.#keepThePlace(before);
    if (state.drawn && this.#dropped !== null && this.#order === "own") {
      this.#keepTheOrder(moved(this.#cards, state.drawn, this.#dropped));
    }
    this.#dropped = pickedUp ? null : this.#dropped;
    this.#verdict = this.#seal.follow(state, sameHand);
    if (!sameHand || state.seat !== before.seat) this.#cards = [];
    if (event === "dealt" || state.seat !== before.seat) this.#pieces.forget();
    if (isNew) this.#pieces.forget(state.laid ?? []); // a layoff waits for its turn, and so starts as a new piece
    if (sameHand && isNew && state.last === "near draw" && state.drawn) this.#pieces.rename("stock", state.drawn);
    const ending = event === "ended" && before.mode && !reviewing ? state.ending : undefined;
    const down = ending && state.far?.groups ? timeline(state).down : null;
    const taken = state.last === "far take" ? cardsOf(before.pile).at(-1) : undefined;
    this.#render(event === "dealt" || state.seat === before.seat, { dealing: event === "dealt", down, taken });
    this.#voice.tell(state, before, this.#verdict === "sealBad" ? words.sealBad : "");
    if (ending) this.#showdown.start(state, ending, calm(), this.#page.celebrate);
    if (state.mode !== before.mode || event === "dealt") screenChanged(this.#wasAskedFor(before));
    if (next) this.press(next.action, next.card);
    this.#resume();
    this.#page.keepAwake(state.mode === "play" || state.mode === "curtain");
    const calls = state.title && (canMove(state) || state.mode === "review");
    if (state.mode || before.mode) document.title = calls ? `● ${state.title} · Gin Rummy` : "Gin Rummy";
  }

  /**
   * @param {string} pressed
   * @param {string | null} card
   */
  press(pressed, card = this.#selected) {
    if (pressed === "sort") return prefer(this.#setting, ORDERS[(ORDERS.indexOf(this.#order) + 1) % ORDERS.length]);
    if (pressed === "left" || pressed === "right") return this.shift(pressed === "left" ? -1 : 1);
    const [state, pending] = [this.state, this.#outbox.pending];
    const ontoThePile = pressed === "take" && card && (endsTurn(state) || pending?.picksUp);
    const action = ontoThePile ? "discard" : meant(state, pressed, card);
    const [isMove, leaves] = [MOVES.includes(action), action === "discard" || action === "knock"];
    if (!connected()) this.#page.banner.showNow();
    if (pending?.picksUp && leaves && card) this.#next = { action, card };
    const outlasts = isMove || this.table.querySelector(`[data-outlasts][data-action="${action}"]`);
    if (outlasts ? pending : !connected()) return;
    const obstacle = this.#obstacle(action, card);
    if (obstacle) return notify(obstacle, true);
    dismiss();
    if (leaves && !card) return this.select(proposed(state, action, card), true);
    this.#asked = { at: performance.now(), position: state.position ?? 0 };
    if (isMove) this.#selected = null;
    if (outlasts) this.#post(leaves ? `${action} ${card}` : action, isMove);
    else this.#send(state.position ?? 0, action);
  }

  /**
   * The card goes back only on the server's word, never because time has passed.
   * @param {number} position
   */
  refused(position) {
    if (!this.#outbox.refused(position)) return;
    this.#settle();
    this.#render();
  }

  /** @param {string | null} card */
  select(card, byKnock = false) {
    if (card !== this.#next?.card) this.#next = null;
    [this.#selected, this.#confirming] = [card, byKnock];
    this.#render();
    const n = this.state.near?.after?.[card ?? ""];
    if (n !== undefined) this.#voice.announce(fill(words.deadwoodAfter, { n }));
    if (card && byKnock) this.#voice.announce(`${nameOf(card)}. ${words.knockAgain}`);
  }

  cancel() {
    this.#drag.cancel();
    this.select(null);
  }

  /** @param {number} by places from the card that has the focus */
  step(by) {
    const cards = this.#cards.filter((card) => card !== this.#outbox.pending?.card);
    const entering = !this.#selected && Math.abs(by) === 1 && !document.activeElement?.matches(".card");
    const at = cards.indexOf(this.#focused ?? "") + (entering ? 0 : by);
    const card = cards[Math.max(0, Math.min(cards.length - 1, at))];
    if (!card) return;
    this.select(card);
    this.#pieces.nodes.get(card)?.node.focus({ preventScroll: true });
  }

  /** @param {number} by */
  shift(by) {
    if (this.#selected) this.#rearrange(this.#selected, this.#cards.indexOf(this.#selected) + by);
  }

  /** On a shared screen the second player has an order of their own. */
  get #setting() {
    return this.state.shared && this.state.seat === 2 ? "secondSort" : "sort";
  }

  get #order() {
    return ORDERS.includes(preferences[this.#setting]) ? preferences[this.#setting] : ORDERS[0];
  }

  get #orderKey() {
    return `${this.#seal.table} ${this.state.seat}`;
  }

  /**
   * @param {string} card
   * @param {number} slot
   */
  #rearrange(card, slot) {
    this.#keepTheOrder(moved(this.#cards, card, slot));
    prefer(this.#setting, "own");
  }

  /** @param {string[]} cards */
  #keepTheOrder(cards) {
    this.#cards = cards;
    this.#page.remember("orders", this.#orderKey, cards);
  }

  /** @param {BoardState} before */
  #keepThePlace(before) {
    const { place = "", covers } = this.state;
    if (place === (before.place ?? "")) return;
    if (covers || before.covers) setCover("review", place);
    else setQuery({ review: place });
  }

  /** @param {BoardState} state */
  #sortTheHand(state) {
    if (state.mode !== "play" || !state.near?.groups) return;
    const stored = this.#order === "own" && this.#page.recall("orders", this.#orderKey);
    this.#cards = arranged(state, this.#order, Array.isArray(stored) ? stored : this.#cards);
    if (this.#order === "own" && `${stored}` !== `${this.#cards}`) this.#keepTheOrder(this.#cards);
  }

  /**
   * @param {boolean} animate
   * @param {{ dealing?: boolean, down?: Map<string, number> | null, taken?: string }} happening
   */
  #render(animate = true, { dealing = false, down = null, taken } = {}) {
    const [pending, selected] = [this.#outbox.pending, this.#selected];
    // The device may be handed over before the server has answered.
    const endsTheTurn = pending?.action === "discard" || pending?.action === "pass";
    const handedOver = Boolean(this.state.shared) && this.state.mode === "play" && endsTheTurn;
    const state = handedOver ? { ...this.state, near: { count: this.state.far?.count } } : this.state;
    const isTurned = Boolean(state.shared) && state.seat === 2;
    describe(this.table, {
      "data-handed-over": handedOver && "",
      "data-mode": state.mode || null,
      "data-turn": state.turn || null,
      "data-why": state.why || null,
      "data-turned": isTurned && "",
      "data-ending": state.ending && moodOf(state.ending),
    });
    turnTable(preferences.faceToFace && isTurned);
    this.#page.banner.setWaiting(Boolean(this.#outbox.waiting));
    if (!state.mode) return;
    const [confirming, obstacle] = [Boolean(selected) && this.#confirming, this.#obstacle.bind(this)];
    this.#fittings.update(state, { selected, confirming, pending, order: this.#order, obstacle }, this.#verdict);
    const { zones } = this.#fittings;
    const boxes = {
      far: boxOf(zones.far),
      stock: boxOf(zones.stock),
      pile: boxOf(zones.pile),
      near: boxOf(zones.near),
    };
    this.#sortTheHand(state);
    const hand = this.#cards;
    const inHand = hand.filter((card) => card !== pending?.card);
    this.#focused =
      [selected, this.#focused, state.drawn, inHand[0]].find((card) => inHand.includes(card ?? "")) ?? undefined;
    const remembers = this.table.closest(".memory") !== null;
    const pieces = plan(state, boxes, { hand, selected, focused: this.#focused, pending, dealing, down, remembers });
    this.#pieces.arrange(
      pieces,
      boxes,
      animate,
      taken ? { [taken]: centreOf(boxes.far, boxes.far.height / ASPECT) } : {},
    );
    const nodes = Object.fromEntries([...this.#pieces.nodes].map(([key, { node }]) => [key, node]));
    showBadges(state, Object.entries({ ...nodes, stock: zones.stock, pile: zones.pile }));
    this.#page.keepFocus(this);
  }

  /**
   * @param {string} action
   * @param {boolean} isMove
   */
  #post(action, isMove) {
    this.#outbox.put({ action, isMove, position: this.state.position ?? 0, place: placeOf(this.state) });
    this.#render();
  }

  /** After a break so long that the page was reloaded. */
  #resume() {
    const order = this.#carriedOver;
    if (!order || !this.state.mode || this.state.why === "paused") return;
    this.#carriedOver = null;
    if (order.place === placeOf(this.state) && order.action !== "reveal") this.#post(order.action, order.isMove);
  }

  /** @param {BoardState} before */
  #wasAskedFor(before) {
    if (!before.mode) return true; // whoever opens the table says so
    const follows =
      [this.state.mode, before.mode].includes("review") || (this.state.position ?? 0) <= this.#asked.position + 1;
    return follows && performance.now() - this.#asked.at < ANSWER_MS;
  }

  #settle(pickedUp = false) {
    this.#outbox.clear();
    this.#next = null;
    if (!pickedUp) this.#dropped = null;
    if (!this.#drag.carrying) this.#pieces.held = null;
  }

  /** @param {string} action */
  #obstacle(action, card = this.#selected) {
    const [state, pending] = [this.state, this.#outbox.pending];
    if (action === "hint") return canMove(state) ? null : words.why[state.why ?? "wait"];
    if (!MOVES.includes(action)) return null;
    if (pending) return pending.picksUp && action === "discard" && card ? null : words.why.wait;
    const move = meant(state, action, card);
    const reason = reasonAgainst(state, move, proposed(state, move, card));
    return (
      reason &&
      fill(words.why[reason], { limit: state.limit, n: state.near?.after?.[card ?? ""] ?? state.near?.deadwood })
    );
  }

  /** @param {EventTarget | null} target */
  #click(target) {
    const { action } = dataOf(target, "[data-action]");
    const { card } = dataOf(target, ".near .card[role=button]");
    const spot = dataOf(target, ".zone .card").card ?? { draw: "stock", take: "pile" }[action ?? ""] ?? "";
    if (canAsk(this.state, spot)) this.press(`ask ${spot}`);
    else if (card) this.select(card);
    else if (action) this.press(action);
    else if (this.#selected && target === this.table) this.select(null);
  }

  /** @param {EventTarget | null} target */
  #pick(target) {
    if (this.#outbox.pending?.picksUp === false || this.state.mode !== "play") return undefined;
    const { action } = dataOf(target, ".pile");
    if (!action) return dataOf(target, ".near .card").card;
    if (this.#obstacle(action)) return undefined;
    return action === "draw" ? "stock" : cardsOf(this.state.pile).at(-1);
  }

  /** @param {string} key */
  #lift(key) {
    const isOwn = this.#cards.includes(key);
    describe(this.table, { "data-drop": isOwn ? !this.#obstacle("discard", key) && "pile" : "hand" });
    if (isOwn) this.select(key);
  }

  /**
   * @param {string} key
   * @param {import("./layout.js").Point | null} point
   */
  #drop(key, point) {
    describe(this.table, { "data-drop": null });
    const [cards, { zones }] = [this.#cards, this.#fittings];
    if (point && cards.includes(key) && within(boxOf(zones.pile), point, DROP_MARGIN)) {
      this.press("discard", key);
    } else if (point && within(boxOf(zones.near), point, DROP_MARGIN)) {
      const slots = cards.flatMap((card) => this.#pieces.nodes.get(card)?.home ?? []);
      const slot = slotAt(slots, point);
      if (!cards.includes(key)) {
        const { x, width, strip = width } = slots[slot];
        this.#dropped = slot + Number(point.x > x + strip / 2);
        this.#pieces.held = key; // it stays where it was let go until the server answers
        this.press(key === "stock" ? "draw" : "take", null);
        if (!this.#outbox.pending) this.#pieces.held = this.#dropped = null;
      } else if (cards[slot] !== key) {
        this.#rearrange(key, slot);
      }
    }
    this.#render();
  }
}
