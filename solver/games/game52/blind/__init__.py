"""Game 52 with its layout face up and its stock unseen: the chance of best play."""
