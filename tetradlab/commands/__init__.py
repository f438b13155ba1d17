"""The subcommands of `tetradlab`, which cli.py collects."""
