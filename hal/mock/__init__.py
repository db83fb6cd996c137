"""Simulated chips on simulated buses, in a simulated room."""
