"""Follows stickers and hands from frame to frame."""
