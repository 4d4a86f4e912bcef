"""The only code that holds a clingo Control or sees a literal.

A tool takes a Job to its Workbench, and gets a Session that speaks in cells and values.
"""

from .clock import Clock, OutOfTime
from .job import Job
from .solving.session import Session
from .solving.workbench import Workbench

__all__ = ["Clock", "Job", "OutOfTime", "Session", "Workbench"]
