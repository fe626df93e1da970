"""The commands of staff. `wizhelp` lists them under the names of these modules."""
