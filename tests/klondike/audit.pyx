

def search_from_marks(Problem problem, Search search):
    """The outcome of a fresh search from each option that is marked in the table. Built with the mutants."""
    cdef Search fresh
    cdef Entry entry
    outcomes = []
    for slot in range(search.table.size):
        entry = search.table.entries[slot]
        for option in range(26):
            if entry.tried & bit(option):
                fresh = Search(problem, count(problem.layout.ordered))
                fresh.root.cursor, fresh.root.redeals = min(option + 1, 24), entry.redeals
                unpack(&fresh.layout, &fresh.root, entry.key, 7)
                fresh.root.reach = bit(option) & below(24)
                fresh.root.later = fresh.layout.ordered if bit(option) == REDEAL else 0
                outcomes.append(fresh.dive(200, 1 << 20))
    return outcomes
