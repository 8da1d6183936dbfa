from .search import FreeSearch as FreeSearch
