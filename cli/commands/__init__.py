"""One module for each family of commands. Each has a typer `app`, and imports heavy modules inside its commands."""
