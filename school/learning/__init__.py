"""Hva de kan: the teacher's view of what each child knows."""
