const make = React.createElement;
const fetcher = GraphiQL.createFetcher({ url: "graphql", enableIncrementalDelivery: false });

function Explorer({ examples }) {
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

fetch("graphiql/examples.graphql")
  .then((response) => response.text())
  .then((text) => {
    const examples = text.split(/\r?\n\r?\n(?=#)/);
    ReactDOM.render(make(Explorer, { examples }), document.getElementById("graphiql"));
  });
