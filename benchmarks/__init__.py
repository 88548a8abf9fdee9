"""`make bench`: each figure beside a baseline taken in the same run, all on 127.0.0.1."""
