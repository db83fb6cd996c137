"""The hardware abstraction layer: ports, drivers, and simulated chips to run them on."""
