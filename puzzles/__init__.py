"""What a game is: cards, board, rules, notation, the referee and drawing."""
