"""Clouds that store what they are sent and give it back, so that a real provider can write a state."""
