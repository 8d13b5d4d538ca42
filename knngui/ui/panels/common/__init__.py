"""Parts of pictures, and controls, that several views share."""
