"""Each `bench_*` module has `rows(quick)`, which yields the Rows that `scripts/bench` prints."""
