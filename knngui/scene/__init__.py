"""What the app shows, as frozen values, and the pure edits that change them."""
