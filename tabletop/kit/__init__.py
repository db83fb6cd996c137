"""The print-and-play game, as a PDF. `document.to_pdf` makes it.

Lengths are in millimetres, from the middle of the page, with y upwards. So the back of x is -x on any paper.
"""
