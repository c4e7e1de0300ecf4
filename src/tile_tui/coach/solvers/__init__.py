"""Everything that uses numpy: batched rules, players, networks, search and exact solutions."""
