"""Makes the manual's pictures in `assets`. Run one module as `python -m scripts.pictures.NAME`."""
