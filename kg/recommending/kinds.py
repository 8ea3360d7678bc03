"""What can be asked for. The command imports this at start-up, so it imports nothing heavy."""

from enum import StrEnum


class What(StrEnum):
    COLLABORATORS = "collaborators"
    PAPERS = "papers"
    MENTORS = "mentors"
    PAST_MENTORS = "past-mentors"
    STUDENTS = "students"
