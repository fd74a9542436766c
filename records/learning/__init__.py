"""What each child knows, worked out from their answers. See `docs/learning.md`."""
