"""The questions that a case can be asked. Each has a request, a pure function of the evidence, and a frozen result."""
