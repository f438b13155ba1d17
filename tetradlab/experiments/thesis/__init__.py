"""The experiments of Balster (2020), and the numbers that it reports."""
