"""The default method, and the choice among all three. `kg.models.methods.resolve` is the entry point."""
