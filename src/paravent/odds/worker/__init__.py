"""Heavy odds run in another process: the queue of jobs, and that process."""
