"""The calendar and the weather."""
