"""Surveys: how often a solitaire can be won, measured on many deals."""
