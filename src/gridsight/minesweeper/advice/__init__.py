"""What a language model is asked about a guess, and the positions that it is scored on."""
