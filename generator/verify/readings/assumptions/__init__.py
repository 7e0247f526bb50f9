"""The other ways to read a claim, each with the evidence that it needs. `table.py` lists them."""
