"""The library: records, names, readers, the graph store, the models, resolution and evaluation."""
