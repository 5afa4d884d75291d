"""3GPP formulas and tables, as pure functions."""
