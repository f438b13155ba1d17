"""The course. Its prose is in assets/lessons; each module here gives one lesson its actions."""
