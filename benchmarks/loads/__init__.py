"""Simulated schools that use a server over HTTP. They can be set upon release 1.0.0 too."""
