"""The rules as immutable values, from a card to a table. Internal: `gin.__all__` is the promise."""
