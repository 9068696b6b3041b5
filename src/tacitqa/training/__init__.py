"""Fine-tuning, and the earlier systems that results are compared with."""
