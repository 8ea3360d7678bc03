"""Finding and showing what the graph holds. Whatever is read for a list of ids takes one query for all of them."""
