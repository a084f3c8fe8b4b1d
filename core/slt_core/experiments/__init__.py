"""Many fits at once: trials, learning curves, sweeps of a setting, and tuning."""
