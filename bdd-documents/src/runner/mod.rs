//! Runs documents and scenarios in code, under libtest's command line.
