"""Many games at once: the batched rules, the model players, the networks and the search."""
