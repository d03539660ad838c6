"""What each game adds to the engines: kernels, constraint models and rules of reasoning."""
