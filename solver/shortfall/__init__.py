"""How near a solitaire can come to a win. Its shortfall is the cards left in game 65, or not at home in 52.

A best score is the least shortfall of an open deal, and a closed deal is solvable if its least is 0.
"""
