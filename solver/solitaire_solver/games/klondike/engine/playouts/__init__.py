"""The inner loops of simulated play: plans, sampled deals, and the casual player."""
