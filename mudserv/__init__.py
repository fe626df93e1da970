"""A complete MUD for telnet, the browser and Circle Intermud."""
