"""Who is in the class."""

from .reading import Roster, read_roster
from .students import Student, identity, named_in, signed_as, tidy

__all__ = ["Roster", "Student", "identity", "named_in", "read_roster", "signed_as", "tidy"]
