"""The panels, in the order of their tabs. The command line reads this too."""

PANELS = {
    "playground": "Playground",
    "bayes": "Bayes error",
    "curse": "Curse of dimensionality",
    "loss": "Loss and risk",
    "data": "Real data",
}
