"""Surveys: how often a solitaire can be won, measured on many deals.

`survey.stats` makes a `plan`, has `chunks` of its deals solved, adds their rows to the `counts`, and may keep
them in a `store`. A case is one size, number of cards and set of rules, and a row is one deal in one case.
"""
