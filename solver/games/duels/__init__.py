"""The back end of the games for two: players, and proofs of what can be forced."""
