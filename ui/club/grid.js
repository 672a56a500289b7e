// A wide table as a Vue component, so that the server makes no element for each of its cells.

/**
 * @typedef {object} Instance
 * @property {string} title
 * @property {string} cells JSON: the heading, then the rows. The second cell names its row, and a line break begins a lesser line
 * @property {number} own the index of the reader's row
 */

const LONG = 30; // rows, past which it scrolls under its heading

/** @param {string} cell */
function lines(cell) {
  const [first, ...others] = cell.split("\n");
  return [first, ...others.map((line) => window.Vue.h("small", {}, ` ${line}`))];
}

export default {
  props: { title: String, cells: String, own: Number },
  /** @this {Instance} */
  render() {
    const { h } = window.Vue;
    /** @type {string[][]} */
    const [head, ...rows] = JSON.parse(this.cells);
    const titles = head.map((cell, column) =>
      h("th", { scope: "col" }, column ? lines(cell) : [h("span", { class: "unseen" }, cell)]),
    );
    const body = rows.map((row, index) =>
      h(
        "tr",
        { class: index === this.own ? "own" : "" },
        row.map((cell, column) =>
          column === 1 ? h("th", { scope: "row" }, [h("bdi", {}, cell)]) : h("td", {}, lines(cell)),
        ),
      ),
    );
    const table = h("table", { class: "sheet", "aria-label": this.title }, [
      h("thead", {}, [h("tr", {}, titles)]),
      h("tbody", {}, body),
    ]);
    return h("div", { class: rows.length > LONG ? "grid long" : "grid", tabindex: "0" }, [table]);
  },
};
