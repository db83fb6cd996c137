"""How the commands write files."""
