"""What people say in the journal."""
