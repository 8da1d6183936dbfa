

def dive_for(Search search, int goal, int nodes):
    search.layout.goal = goal
    return search.dive(nodes, 1 << 24)


def search_from_marks(Problem problem, Search search, int rung):
    """The outcome of a fresh search from each option that is marked in the table. Built with the mutants."""
    cdef Search fresh
    cdef Entry entry
    outcomes = []
    for slot in range(search.table.size):
        entry = search.table.entries[slot]
        for option in range(26):
            if entry.tried & bit(option):
                fresh = Search(problem, rung)
                fresh.root.cursor, fresh.root.redeals = min(option + 1, 24), entry.redeals
                unpack(&problem.layout, &fresh.root, entry.key, 7)  # the rung's layout would lose the cards in hand
                fresh.root.reach, fresh.root.later = bit(option) & below(24), 0
                if bit(option) == REDEAL:
                    fresh.root.later = turned_up(&fresh.layout, filled_places(&fresh.layout, &fresh.root))
                outcomes.append(dive_for(fresh, search.layout.goal, 200))
    return outcomes
