"""Measure what a table can show: relations, time order, fair splits and gaps between errors."""
