"""A complete MUD for telnet, the browser and Circle Intermud."""

__version__ = "0.2.0"
