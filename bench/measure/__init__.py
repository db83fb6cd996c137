"""The benchmarks behind docs/figures.md. `python -m bench.measure` runs them."""
