"""The rule's answers, sooner: searches that narrow the candidates, and tiled regions."""
