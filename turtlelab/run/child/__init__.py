"""What runs in the child process, beside the student's code."""
