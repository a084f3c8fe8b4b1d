"""This package runs many fits at once, for trials, learning curves, sweeps and tuning."""
