"""What every model takes and gives: the corpus as arrays, its blocks, and a resolution."""
