"""Every spoken line and every effect: the script, its clips, their loader and their renderer."""
