"""How a class says which game it is: by options, by attributes, and by methods of its own."""
