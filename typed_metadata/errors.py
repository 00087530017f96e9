"""Errors that a cataloger can act on. Each message gives the cause and the remedy."""


class LimnerError(Exception):
    """The base of every error that Limner raises on purpose."""


class InputError(LimnerError):
    """A file, a query or a choice that cannot be used as it is."""


class ProjectError(LimnerError):
    """A project that is missing, damaged or busy."""


class UnavailableError(LimnerError):
    """A model or vocabulary that is not on this computer and could not be fetched."""


class LimitError(LimnerError):
    """A query that was stopped, or not started, so that others can be answered."""
