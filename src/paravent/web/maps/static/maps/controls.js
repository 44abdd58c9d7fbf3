// The table's map by mouse, touch or keyboard. It only says what is meant: the server works out the rest.
import { Bubble, Questions, send } from "./bubble.js";
import { ARROWS, centreOf, centreOfToken, isSame, middleOf, nameOf, squareOf } from "./drawing.js";
import { CarriedToken, Ruler } from "./gestures.js";
import { isAiming } from "./ping.js";
import { chooseSquare, chosenSquare, describe, takeUp, words } from "./squares.js";

const SLIP = 8; // pixels that a tap may wander
const LONG_PRESS_MS = 600;
const EDGE = 24; // pixels from the frame, within which a drag pans the map
const BESIDE = 1.15; // squares from a square's centre to the middle of a door that borders it

export class Controls {
  constructor(view) {
    Object.assign(this, { view, bubble: new Bubble(view), doors: new Questions(), listening: new AbortController(), touchedAt: -Infinity });
    const on = (target, type, handler) => target.addEventListener(type, handler.bind(this), { capture: true, signal: this.listening.signal });
    this.rulerButton = view.frame.querySelector("[data-ruler]");
    on(this.rulerButton, "click", () => this.measure(!this.measuring));
    on(view.frame.querySelector("[data-ping]"), "click", () => this.measure(false));
    on(view.element, "pointerdown", this.press);
    on(view.element, "click", this.tap);
    on(view.element, "contextmenu", this.rightClick);
    on(view.element, "wheel", () => { this.touchedAt = performance.now(); });
    on(view.element, "keydown", this.key);
    // A live update takes the map out of the page and puts it back, which would lose a captured pointer.
    on(document, "pointermove", this.slide);
    on(document, "pointerup", this.release);
    on(document, "pointercancel", this.abandon);
    on(document, "keydown", this.escape);
  }

  close() { this.listening.abort(); }

  get measuring() { return this.rulerButton.getAttribute("aria-pressed") === "true"; }

  measure(wanted) {
    this.cancel();
    this.firstEnd = null;
    this.rulerButton.setAttribute("aria-pressed", wanted);
    this.view.element.classList.toggle("measuring", wanted);
    if (!wanted) return;
    this.view.element.focus({ preventScroll: true });
    this.bubble.say({ lines: [this.rulerButton.dataset.ruler] }, [0, 0]);
  }

  movableAt(square, point) {
    return this.view.tokensAt(square, point).find(({ id }) => this.view.data.play.movable.includes(id)) ?? null;
  }

  // From afar, a door's icon covers the squares beside it, and whoever stands there must still be reached.
  doorAt(point) {
    const [door, token] = [this.view.doorAt(point), this.view.tokenAt(point.map(Math.floor))];
    const away = ([x, y]) => Math.hypot(x - point[0], y - point[1]);
    return door && token && away(centreOfToken(token)) < away(middleOf(door.segment)) ? undefined : door;
  }

  cancel() {
    this.held?.cancel();
    if (!this.dropped?.awaitsReply) this.dropped?.cancel(); // a slow reply must not lose a move that was let go
    this.held = this.dropped = null;
    this.doors.forget();
    this.bubble.hide();
  }

  drop() {
    [this.dropped, this.held] = [this.held, null];
    this.dropped?.drop();
  }

  press(event) {
    if (!event.isPrimary) return this.abandon(); // a second finger pinches
    if (event.button) return;
    const { view } = this;
    const point = view.pointAt(event);
    const token = !this.measuring && !this.doorAt(point) && this.movableAt(point.map(Math.floor), point);
    this.cancel();
    this.isTap = true;
    this.pressed = { start: event, last: event, point, token, timer: setTimeout(() => this.point(point), LONG_PRESS_MS) };
    if (token || this.measuring) view.leaflet.dragging.disable();
  }

  slide(event) {
    const { pressed, view } = this;
    if (!pressed) return void (event.pointerType === "mouse" && view.element.contains(event.target) && this.hover(event));
    if (event.pointerId !== pressed.start.pointerId) return;
    pressed.last = event;
    if (!pressed.slid && Math.hypot(event.clientX - pressed.start.clientX, event.clientY - pressed.start.clientY) < SLIP) return;
    if (!pressed.slid) this.beginSliding();
    if (this.held) this.carry();
    else this.touchedAt = performance.now();
  }

  beginSliding() {
    const { pressed, view, bubble } = this;
    clearTimeout(pressed.timer);
    document.querySelector("#notice .result [data-dismiss]")?.click(); // on a phone, it covers the foot of the map
    pressed.slid = true;
    this.isTap = false;
    if (this.measuring) this.held = new Ruler(view, bubble, view.squareAt(pressed.start));
    else if (pressed.token) this.held = new CarriedToken(view, bubble, pressed.token);
    if (this.held) pressed.timer = setInterval(() => this.panAtEdge(), 30);
  }

  carry() {
    const { view, held, pressed: { last, token, point } } = this;
    if (!token) return void (isSame(held.square, view.squareAt(last)) || held.moveTo(view.squareAt(last)));
    // A large creature is held by the square on which it was taken.
    const grip = [Math.floor(point[0]) - token.x, Math.floor(point[1]) - token.y];
    const corner = view.pointAt(last).map((value, axis) => value - grip[axis]);
    held.moveTo(view.inside(corner.map(Math.floor), token.side), corner.map((value) => value - 0.5 + token.side / 2));
  }

  panAtEdge() {
    const { clientX, clientY } = this.pressed.last;
    const { left, right, top, bottom } = this.view.element.getBoundingClientRect();
    const push = (at, low, high) => (at < low + EDGE ? -8 : at > high - EDGE ? 8 : 0);
    const by = [push(clientX, left, right), push(clientY, top, bottom)];
    if (!this.held || this.view.isWhole || !by.some(Boolean)) return;
    this.view.leaflet.panBy(by, { animate: false });
    this.carry();
  }

  release(event) {
    if (event.pointerId !== this.pressed?.start.pointerId) return;
    this.endPress();
    this.drop();
  }

  abandon() {
    if (!this.pressed) return;
    this.isTap = false;
    this.touchedAt = performance.now();
    this.endPress();
    this.cancel();
  }

  endPress() {
    clearTimeout(this.pressed.timer);
    this.pressed = null;
    this.view.leaflet.dragging.enable();
  }

  hover(event) {
    const { view } = this;
    const square = view.squareAt(event);
    const door = this.doorAt(view.pointAt(event));
    view.element.classList.toggle("over-token", !door && Boolean(this.movableAt(square)));
    this.caption(square);
  }

  // With no square, it is the last one, said again as it now stands.
  caption(square = this.captioned) {
    const text = square ? describe(this.view, square, this.view.doorsNear(centreOf(square), BESIDE)) : "";
    this.captioned = square;
    this.view.frame.querySelector(".map-caption").textContent = text;
    return text;
  }

  tap(event) {
    const { view } = this;
    if (!this.isTap) return;
    const point = view.pointAt(event);
    const [square, door] = [view.squareAt(event), this.doorAt(point)];
    if (event.altKey || isAiming()) this.point(point);
    else if (this.measuring) this.measureByTaps(square);
    else if (door) this.useDoors([door]);
    else if (isSame(square, point.map(Math.floor)) && !takeUp(view, view.tokenAt(square, point))) this.choose(square, { reveal: true, point });
  }

  measureByTaps(square) {
    this.dropped = new Ruler(this.view, this.bubble, this.firstEnd ?? square);
    this.dropped.moveTo(square);
    this.firstEnd = this.firstEnd ? null : square;
  }

  choose(square, options) {
    chooseSquare(this.view, square, options);
    this.view.say(this.caption(square));
  }

  rightClick(event) {
    event.preventDefault();
    if (!this.pressed) this.point(this.view.pointAt(event)); // a long press of a finger also brings this event
  }

  point(point) {
    this.isTap = false;
    this.view.element.dispatchEvent(new CustomEvent("map:point", { bubbles: true, detail: { view: this.view, point } }));
  }

  async useDoors(doors) {
    const { view, bubble } = this;
    const { id, play } = view.data;
    this.doors.forget();
    const proposal = await this.doors.ask(play.proposals, [["map", id], ["token", play.played], ...doors.map((door) => ["door", door.id])]);
    if (!proposal) return;
    if (proposal.refusal || proposal.asks) bubble.say(proposal, middleOf(doors[0].segment));
    const choice = proposal.asks ? await bubble.choose(proposal.choices) : proposal.choices?.[0];
    if (choice) send(view, choice);
  }

  escape(event) {
    if (event.key !== "Escape" || !(this.held || this.measuring || !this.bubble.element.hidden)) return;
    event.preventDefault();
    this.abandon();
    this.measure(false);
  }

  get cursor() {
    const { tokens, play, turn } = this.view.data;
    const token = tokens.find(({ id }) => id === play.played) ?? tokens.find(({ id }) => id === turn) ?? tokens[0];
    return this.held?.square ?? chosenSquare() ?? (token ? [token.x, token.y] : squareOf("A1"));
  }

  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) this.step(ARROWS[event.key]);
    else if (this.held && [" ", "Enter"].includes(event.key)) this.drop();
    else if (event.key === " ") this.pickUp();
    else if (event.key === "Enter") this.enter();
    else if (event.key.toLowerCase() === "p") this.point(centreOf(this.cursor));
    else return;
    event.preventDefault();
  }

  step([across, down]) {
    const { view, bubble, cursor } = this;
    if (!this.held) this.cancel();
    if (this.measuring) this.held ??= new Ruler(view, bubble, cursor);
    const square = view.inside([cursor[0] + across, cursor[1] + down], this.held?.side);
    if (this.held) this.held.moveTo(square);
    else this.choose(square);
    view.lookAt(centreOf(square));
  }

  // With the cursor on no token that the seat may move, it is the one being played.
  pickUp() {
    const { tokens, play } = this.view.data;
    const token = this.movableAt(this.cursor) ?? tokens.find(({ id }) => id === play.played && play.movable.includes(id));
    if (!token) return;
    this.measure(false);
    this.held = new CarriedToken(this.view, this.bubble, token);
    this.bubble.say({ title: `${token.name}, ${nameOf([token.x, token.y])}`, lines: [words.carrying] }, [token.x, token.y]);
  }

  enter() {
    const doors = this.view.doorsNear(centreOf(this.cursor), BESIDE);
    this.cancel();
    if (doors.length) this.useDoors(doors);
    else takeUp(this.view, this.view.tokenAt(this.cursor));
  }
}
