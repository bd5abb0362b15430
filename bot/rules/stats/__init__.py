"""Every figure as a list of typed parts. `figures.stat` is the one way to ask for one."""
