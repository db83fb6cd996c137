"""Everything that he says and every effect: the script, its clips, their loader and their renderer."""
