"""One module for each command. Only these join the stages together."""
