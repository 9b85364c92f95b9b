"""Teaching: answers to a player's questions about a position, and reviews of whole games."""
