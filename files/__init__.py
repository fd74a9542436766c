"""Reads and writes people's files, in a child process. It knows no models."""
