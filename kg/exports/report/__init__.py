"""A report on the corpus, a department or a person, as one HTML file that needs no other."""
