"""The PDF to print for a deck: which stickers it holds, and what its first page says."""
