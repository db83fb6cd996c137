"""The home folder: files that people edit, read as their editors save them."""
