"""The figures of a position: counted, or sampled."""
