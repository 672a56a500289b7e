// The server's handle on this browser. What it can call is in static/main.js.
export default {
  props: { words: String },
  render: () => null,
  created() {
    window.ginRummy.start(JSON.parse(this.words), (name, value) => this.$emit("news", name, value ?? null));
  },
  methods: {
    call: (name, args) => window.ginRummy.call(name, args),
  },
};
