"""Circle Intermud: other MUDs over UDP, and drivers over a UNIX socket."""
