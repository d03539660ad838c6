"""Making sense of positions as people type them. `puzzles.notation` is the way in.

One rule holds throughout: every card, mark and rule in the input ends up in the position, or the input is
refused with the line and the cause. Only comments are passed over unread.
"""
