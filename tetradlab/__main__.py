"""`python -m tetradlab` is the `tetradlab` command."""

from tetradlab.cli import main

if __name__ == "__main__":
    main(prog_name="tetradlab")
