// What is held over the map until it is let go: a token, or the end of the ruler.
import { Questions, send } from "./bubble.js";
import { UNIT, centreOf, centreOfToken, classes, filled, isSame, nameOf, routeThrough, squareOf, svg } from "./drawing.js";
import { forgetSquare } from "./squares.js";
import { figure, kindOf, putAt } from "./tokens.js";

export class CarriedToken {
  constructor(view, bubble, token) {
    Object.assign(this, { view, bubble, token, side: token.side, square: [token.x, token.y], questions: new Questions() });
    this.route = svg("g");
    this.ghost = svg("g", { class: classes("token carried", kindOf(token)) }, figure(token));
    putAt(this.ghost, centreOf(this.square, this.side));
    view.layer("route").append(this.route);
    view.layer("carried", { top: true }).append(this.ghost);
  }

  get isHome() { return isSame(this.square, [this.token.x, this.token.y]); }

  async moveTo(square, point = centreOf(square, this.side)) {
    putAt(this.ghost, point);
    if (isSame(square, this.square)) return;
    this.square = square;
    if (!this.isHome) return void this.propose();
    this.questions.forget();
    this.route.replaceChildren();
    this.bubble.hide();
  }

  async propose() {
    const { id, play } = this.view.data;
    const target = document.querySelector("[name=target]:checked")?.value ?? "";
    const proposal = await this.questions.ask(play.proposals, { map: id, token: this.token.id, to: nameOf(this.square), target });
    if (proposal) this.draw(proposal);
    return proposal;
  }

  draw(proposal) {
    const { path = [], provoked = [], warning, refusal } = proposal;
    const [x, y] = this.square;
    const foes = this.view.data.tokens.filter(({ id }) => provoked.includes(id));
    this.route.setAttribute("class", classes("route", refusal && "refused", warning && "risky"));
    this.route.replaceChildren(
      svg("rect", { x: x * UNIT, y: y * UNIT, width: this.side * UNIT, height: this.side * UNIT, rx: 12 }),
      ...routeThrough(path.map(squareOf), this.side),
      ...foes.map((foe) => svg("circle", { class: "provoked", cx: (foe.x + foe.side / 2) * UNIT, cy: (foe.y + foe.side / 2) * UNIT, r: foe.side * 58 })));
    this.bubble.say(proposal, centreOf(this.square));
  }

  async drop() {
    putAt(this.ghost, centreOf(this.square, this.side));
    this.awaitsReply = true;
    const proposal = !this.isHome && (await this.propose());
    this.awaitsReply = false;
    if (!proposal || proposal.refusal) return this.springBack();
    const choice = proposal.asks ? await this.bubble.choose(proposal.choices) : proposal.choices[0];
    if (!choice) return this.springBack();
    this.bubble.hide();
    forgetSquare();
    await send(this.view, choice);
    this.route.remove();
    this.ghost.remove();
  }

  cancel() {
    this.bubble.hide();
    this.springBack();
  }

  springBack() {
    this.questions.forget();
    this.route.remove();
    this.ghost.classList.add("returning");
    putAt(this.ghost, centreOfToken(this.token));
    setTimeout(() => this.ghost.remove(), 250);
  }
}

export class Ruler {
  constructor(view, bubble, start) {
    Object.assign(this, { view, bubble, start, side: 1, questions: new Questions() });
    this.moveTo(start);
  }

  async moveTo(square) {
    this.square = square;
    const marks = [svg("path", { class: "ends", d: filled([this.start, square], 4) }), ...routeThrough([this.start, square])];
    this.view.layer("ruler", { top: true }).replaceChildren(svg("g", { class: "route ruler" }, ...marks));
    const measure = await this.questions.ask(this.view.data.play.ruler, { start: nameOf(this.start), end: nameOf(square) });
    if (measure) this.bubble.say(measure, centreOf(square));
  }

  drop() {} // it stays to be read

  cancel() {
    this.questions.forget();
    this.view.layer("ruler", { top: true }).replaceChildren();
    this.bubble.hide();
  }
}
