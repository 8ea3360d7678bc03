// GraphiQL's bundle assigns to this. Undeclared, it would fall back on eval, which the page's policy forbids.
var regeneratorRuntime;

function Explorer({ examples, fetcher }) {
  const make = React.createElement;
  const [query, setQuery] = React.useState(examples[0]);
  const title = (example) => example.split("\n")[0].slice(2);
  const menu = make(
    "select",
    { "aria-label": "Examples", value: "", onChange: (event) => setQuery(examples[event.target.value]) },
    make("option", { value: "" }, "Examples"),
    ...examples.map((example, at) => make("option", { value: at }, title(example))),
  );
  return make(GraphiQL, {
    fetcher,
    query,
    onEditQuery: setQuery,
    toolbar: { additionalContent: menu },
    defaultSecondaryEditorOpen: true,
    shouldPersistHeaders: false, // they hold the token
  });
}

addEventListener("DOMContentLoaded", async () => {
  const response = await fetch("graphiql/examples.graphql");
  const examples = (await response.text()).split(/\r?\n\r?\n(?=#)/);
  const fetcher = GraphiQL.createFetcher({ url: "graphql", enableIncrementalDelivery: false });
  ReactDOM.render(React.createElement(Explorer, { examples, fetcher }), document.getElementById("graphiql"));
});
