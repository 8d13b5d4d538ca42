"""What changes as the app runs: the scene, its history and the playing animation."""
