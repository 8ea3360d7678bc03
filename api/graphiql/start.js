// GraphiQL's bundle assigns to this. Undeclared, it would fall back on eval, which the page's policy forbids.
var regeneratorRuntime;

// GraphiQL keeps each request's headers in its history, whatever it is told, and they hold the token.
const HISTORIES = ["graphiql:queries", "graphiql:favorites"];
const withoutHeaders = (json) => JSON.stringify(JSON.parse(json), (key, value) => (key === "headers" ? undefined : value));
const storage = {
  getItem: (key) => localStorage.getItem(key),
  setItem: (key, value) => localStorage.setItem(key, HISTORIES.includes(key) ? withoutHeaders(value) : value),
  removeItem: (key) => localStorage.removeItem(key),
  get length() {
    return localStorage.length;
  },
};

function Explorer({ examples, fetcher }) {
  const make = React.createElement;
  const graphiql = React.useRef();
  const title = (example) => example.split("\n")[0].slice(2);
  const choose = (event) => graphiql.current.getQueryEditor().setValue(examples[event.target.value]);
  const menu = make(
    "select",
    { "aria-label": "Examples", value: "", onChange: choose },
    make("option", { value: "" }, "Examples"),
    ...examples.map((example, at) => make("option", { value: at }, title(example))),
  );
  return make(GraphiQL, {
    ref: graphiql,
    fetcher,
    storage,
    defaultQuery: examples[0], // a draft in storage outranks it
    toolbar: { additionalContent: menu },
    defaultSecondaryEditorOpen: true,
    shouldPersistHeaders: false,
  });
}

addEventListener("DOMContentLoaded", async () => {
  // A history may already hold a token.
  for (const key of HISTORIES) if (storage.getItem(key)) storage.setItem(key, storage.getItem(key));
  const response = await fetch("graphiql/examples.graphql");
  const examples = response.ok ? (await response.text()).split(/\r?\n\r?\n(?=#)/) : [];
  const fetcher = GraphiQL.createFetcher({ url: "graphql", enableIncrementalDelivery: false });
  ReactDOM.render(React.createElement(Explorer, { examples, fetcher }), document.getElementById("graphiql"));
});
