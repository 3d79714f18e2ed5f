"""Style scores to likelihood ratios and verdicts, and the simulated cases that they are fitted on."""
