"""Holds each stored copy of a game against baseball itself, and ranks the copies."""
