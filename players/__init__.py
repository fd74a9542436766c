"""Accounts, classes and signing in."""
