"""Playing whole games: at a prompt, between computer players, and the record of one."""
