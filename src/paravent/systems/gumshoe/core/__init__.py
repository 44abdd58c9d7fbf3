"""What every chapter stands on: making a test, the pools, and the states that bear on them."""
