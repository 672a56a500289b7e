// A labelled <select> as a Vue component.

/**
 * @typedef {object} Instance
 * @property {string} title
 * @property {[number, string][]} options
 * @property {number} first the option that is chosen at the start
 * @property {(event: string, value: number) => void} $emit
 */

export default {
  props: { title: String, options: Array, first: Number },
  emits: ["chosen"],
  /** @this {Instance} */
  render() {
    const { h } = window.Vue;
    const options = this.options.map(([value, text]) =>
      h("option", { value, "^selected": value === this.first ? "" : null }, text),
    );
    const onChange = (/** @type {{ target: HTMLSelectElement }} */ { target }) =>
      this.$emit("chosen", Number(target.value));
    return h("label", { class: "choice" }, [
      h("span", {}, this.title),
      h("select", { "aria-label": this.title, onChange }, options),
    ]);
  },
};
