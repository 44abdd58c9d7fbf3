"""Between two events: sealed orders, the struggle for sectors, and the reports."""
