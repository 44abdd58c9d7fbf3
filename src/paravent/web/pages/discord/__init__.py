"""The pages on which Discord is set up. They store what is pasted, and send nothing themselves."""
