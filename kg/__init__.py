"""The library behind the command, GraphQL and `import byline`. docs/architecture.md draws its packages."""
