"""The HTTP services of `limner serve`. None of them changes the project."""
