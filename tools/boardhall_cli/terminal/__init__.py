"""The terminal client behind `boardhall play`. It holds no rules, and uses only the SDK."""
