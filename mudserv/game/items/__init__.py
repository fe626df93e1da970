"""Items and coins: carrying, wearing, handing on and getting rid of them."""
