// Hands the server's state to the board in static/board.js, which keeps its own nodes.
export default {
  props: { state: String },
  render: () => Vue.h("div", { class: "board" }),
  mounted() {
    this.board = new window.ginRummy.Board(this.$el, window.ginRummy.banner, (...order) => this.$emit("act", ...order));
    this.show();
  },
  watch: {
    // After the labels and buttons of the same update, which the board reads and measures.
    state: { handler: "show", flush: "post" },
  },
  methods: {
    show() {
      this.board.show(JSON.parse(this.state));
    },
    refused(position) {
      this.board.refused(position);
    },
  },
};
