"""Tests of one tetrad at a time. Each gives a p-value for every split."""
