"""The page in `static`, the server behind it, and its export as a static site."""
