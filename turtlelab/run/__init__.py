"""Load a file and make calls in it, under limits, in a child process. Hands back plain data.

The parent's side is `runner`, `launch`, `fork_launcher` and `spawn_launcher`; `child/` is what runs
beside the student's code; `data`, `values` and `wire` are what passes between them.
"""
