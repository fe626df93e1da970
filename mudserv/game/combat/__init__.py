"""Fights: who may start one, how blows land, and what follows a death."""
