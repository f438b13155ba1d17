"""`python -m tetradlab` is the `tetradlab` command."""

from tetradlab.commands.main import main

if __name__ == "__main__":
    main(prog_name="tetradlab")
