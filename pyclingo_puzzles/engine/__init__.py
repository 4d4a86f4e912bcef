"""The only code that holds a clingo Control or sees a literal.

A tool gets a Session, which speaks in slots and values, through one of two doors: a warm solver
from the job's Workbench, or `Session.fresh`. A Switchboard is had in the same two ways.
"""

from .clock import Clock, OutOfTime
from .job import Job
from .solving.givens import are_assumptions
from .solving.session import Session
from .solving.solver import random_options
from .solving.workbench import Workbench

__all__ = ["Clock", "Job", "OutOfTime", "Session", "Workbench", "are_assumptions", "random_options"]
