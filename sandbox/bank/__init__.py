"""A simulated bank. It keeps its own store and knows none of our models, so its journal is an independent witness."""
