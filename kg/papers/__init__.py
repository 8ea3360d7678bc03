"""Which records are one paper, and what cites what. Nothing here reads or writes the database."""
