"""TEMPORARY: the old names of instance.py."""

from .instance import Budget, Details, Instance, noting

Subject = Instance  # TEMPORARY
__all__ = ["Budget", "Details", "Subject", "noting"]
