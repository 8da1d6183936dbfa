from .stepping.episode import Episode as Episode
from .stepping.episode import step_all as step_all
