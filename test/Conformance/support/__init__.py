"""What the suites share: random graphs, the two oracles, and shapecalc's report."""
