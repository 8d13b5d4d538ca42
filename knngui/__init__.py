"""knngui: a desktop app for teaching k-nearest neighbours."""
