"""The mathematics: arrays in and arrays out, on NumPy alone."""
